//go:build !js

package hub

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/steady-go/steady/netplay/invite/internal/signaling"
)

// A host is replaced in two steps, each a compare-and-set of the host record. First the record is cleared,
// and every guest detaches from the host. Only then do they send their candidacies, which say how much of the
// match they have, so that none gets further than it said. The one with the most becomes the host.

const (
	// probeTime is how long a host has to show that it is there.
	probeTime = time.Second
	// candidacyTime is how long the machines have to send their candidacies, for which each needs a frame.
	candidacyTime = 750 * time.Millisecond
	// A machine that has missed more than staleAfter of the match would undo that. It may take over only when
	// none that has it answers, and none has played for holdFor.
	staleAfter, holdFor = 3 * time.Second, 20 * time.Second
)

// elect starts an election for a machine that has lost the host or that resigns, unless one is under way.
func (r *room) elect(from signaling.ID, message signaling.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ballots != nil {
		return
	}
	ballots := make(chan post, 2*maxInRoom)
	r.ballots = ballots
	r.hub.working.Go(func() {
		ctx, cancel := context.WithTimeout(r.hub.stopped, 5*time.Second)
		defer cancel()
		if err := (&election{r, ballots}).run(ctx, from, message); err != nil && r.hub.stopped.Err() == nil {
			r.hub.config.Log.Error("choosing a host", "link", r.name[:8], "error", err)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.ballots = nil
	})
}

type election struct {
	*room
	ballots <-chan post
}

func (e *election) run(ctx context.Context, from signaling.ID, message signaling.Message) error {
	record, err := e.record(ctx, false)
	if err != nil {
		return err
	}
	voters := map[signaling.ID]bool{}
	switch {
	case message.Term < record.Term: // it has missed the news
		e.publish(post{Message: signaling.Message{Kind: signaling.HostIs, HostRecord: record}})
		return nil
	case message.Kind == signaling.Resign && from == record.Host:
		for _, guest := range message.Guests[:min(len(message.Guests), maxInRoom)] {
			voters[guest] = true
		}
	case !e.probeHost(ctx, record, voters):
		return nil
	}
	vacancy, changed, err := e.appoint(ctx, record, 0)
	if !changed {
		return err
	}
	best := e.pickCandidate(ctx, vacancy, voters)
	if best == 0 {
		e.publish(post{Message: signaling.Message{Kind: signaling.NoHost, HostRecord: vacancy}})
		return nil
	}
	if _, changed, err = e.appoint(ctx, vacancy, best); changed {
		e.hub.HostChanges.Add(1)
		e.hub.config.Log.Info("a match has a new host", "link", e.name[:8], "resigned", message.Kind == signaling.Resign)
	}
	return err
}

// gather gives take each ballot of a kind, until it reports that it has enough. It reports whether that was in time.
func (e *election) gather(ctx context.Context, kind signaling.Kind, limit time.Duration, take func(post) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		select {
		case <-ctx.Done():
			return false
		case p := <-e.ballots:
			if p.Kind == kind && take(p) {
				return true
			}
		}
	}
}

// probeHost reports whether the host is to be replaced: neither this server nor any guest hears it, and there
// are machines that could take over, which it adds to voters.
func (e *election) probeHost(ctx context.Context, record signaling.HostRecord, voters map[signaling.ID]bool) bool {
	candidates, playedAgo := map[signaling.ID]time.Duration{}, never
	e.publish(post{Message: signaling.Message{Kind: signaling.Probe}})
	isThere := e.gather(ctx, signaling.ProbeReply, probeTime, func(p post) bool {
		if playedAgo = min(playedAgo, p.Behind); p.CanHost {
			candidates[p.From] = p.Behind
		}
		return p.From != 0 && p.From == record.Host || p.HearsHost && p.HostRecord == record
	})
	if isThere || ctx.Err() != nil {
		return false
	}
	if len(candidates) == 0 {
		e.publish(post{Message: signaling.Message{Kind: signaling.NoHost, HostRecord: record}})
		return false
	}
	best := slices.Min(slices.Collect(maps.Values(candidates)))
	for id, behind := range candidates {
		if behind-staleAfter <= best {
			voters[id] = true
		}
	}
	return best-staleAfter <= playedAgo || playedAgo > holdFor
}

// appoint makes a machine the host, or with 0 nobody, if the record is still as it was.
func (e *election) appoint(ctx context.Context, was signaling.HostRecord, host signaling.ID) (now signaling.HostRecord, changed bool, err error) {
	now = signaling.HostRecord{Term: was.Term + 1, Host: host}
	_, err = e.change(ctx, func(entry Entry) (Entry, bool) {
		changed = entry.HostRecord == was
		return Entry{HostRecord: now}, changed
	})
	if changed = changed && err == nil; changed {
		e.publish(post{Message: signaling.Message{Kind: signaling.HostIs, HostRecord: now}})
	}
	return now, changed, err
}

// pickCandidate returns the machine with the best claim, once all the voters have made theirs or time is up.
func (e *election) pickCandidate(ctx context.Context, vacancy signaling.HostRecord, voters map[signaling.ID]bool) signaling.ID {
	var best post
	e.gather(ctx, signaling.Candidacy, candidacyTime, func(p post) bool {
		if p.HostRecord != vacancy {
			return false
		}
		if voters[p.From] && p.CanHost && cmp.Or(p.Compare(best.Claim), cmp.Compare(p.From, best.From)) > 0 {
			best = p
		}
		delete(voters, p.From)
		return len(voters) == 0
	})
	return best.From
}
