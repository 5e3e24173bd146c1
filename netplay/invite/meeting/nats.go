//go:build !js

package meeting

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/steady-go/steady/netplay/invite/internal/hub"
)

const (
	// bucket has each link's entry. One that an operator has made, as with more replicas, is used as it is.
	bucket  = "steady-links"
	subject = "steady.link."
	// An entry expires entryLife after its last write. One that is in use is written every minute.
	entryLife = 10 * time.Minute
	natsTime  = 3 * time.Second
)

// shared is a hub.Store in NATS.
type shared struct {
	conn    *nats.Conn
	entries jetstream.KeyValue
}

func share(urls string, log *slog.Logger) (*shared, error) {
	conn, err := nats.Connect(urls, nats.Name("steady-meet"), nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond),
		nats.ReconnectBufSize(-1), nats.PingInterval(2*time.Second), // a post is of no use later
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("lost NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS", "error", err) }))
	if err != nil {
		return nil, fmt.Errorf("meeting: NATS cannot be reached; check its URL: %w", err)
	}
	s := &shared{conn: conn}
	if s.entries, err = s.openBucket(); err != nil {
		conn.Close()
		return nil, fmt.Errorf("meeting: NATS cannot keep the links; start nats-server with -js: %w", err)
	}
	return s, nil
}

func (s *shared) openBucket() (jetstream.KeyValue, error) {
	ctx, cancel := context.WithTimeout(context.Background(), natsTime)
	defer cancel()
	streams, err := jetstream.New(s.conn)
	if err != nil {
		return nil, err
	}
	entries, err := streams.KeyValue(ctx, bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return streams.CreateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: bucket, TTL: entryLife})
	}
	return entries, err
}

func (s *shared) close() {
	if s != nil {
		s.conn.Close()
	}
}

// Change writes only if the entry is still as it was read, and otherwise tries again.
func (s *shared) Change(ctx context.Context, room string, change func(hub.Entry) (hub.Entry, bool)) (hub.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, natsTime)
	defer cancel()
	for {
		was, revision, err := s.read(ctx, room)
		if err != nil {
			if s.conn.IsConnected() { // NATS may have come back without its data
				_, _ = s.openBucket()
			}
			return was, err
		}
		entry, changed := change(was)
		if !changed {
			return was, nil
		}
		text, _ := json.Marshal(entry) // it has only plain fields
		if _, err = s.entries.Update(ctx, room, text, revision); !errors.Is(err, jetstream.ErrKeyExists) {
			return entry, err
		}
	}
}

func (s *shared) read(ctx context.Context, room string) (entry hub.Entry, revision uint64, err error) {
	stored, err := s.entries.Get(ctx, room)
	switch {
	case errors.Is(err, jetstream.ErrKeyNotFound):
		return entry, 0, nil
	case err != nil:
		return entry, 0, err
	}
	err = json.Unmarshal(stored.Value(), &entry)
	return entry, stored.Revision(), err
}

// Publish is part of hub.Store.
func (s *shared) Publish(room string, post []byte) {
	_ = s.conn.Publish(subject+room, post) // as if it were lost
}

// Subscribe is part of hub.Store.
func (s *shared) Subscribe(room string, handle func([]byte)) (func(), error) {
	subscription, err := s.conn.Subscribe(subject+room, func(message *nats.Msg) { handle(message.Data) })
	return func() { _ = subscription.Unsubscribe() }, err // it fails only if the connection is closed
}
