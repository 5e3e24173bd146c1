package inputs_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/steady-go/steady/internal/actions"
	"github.com/steady-go/steady/netplay/internal/inputs"
	"github.com/steady-go/steady/netplay/internal/wire"
	"github.com/steady-go/steady/tool/check"
)

// The bytes are those that the package comment gives.
func TestAPartIsAsTheProtocolSays(t *testing.T) {
	var log inputs.Log
	var in actions.State[string]
	encoder := inputs.NewEncoder([]string{"jump", "stick"})
	log.Extend(5)
	in.Put("jump", actions.Reading{Presses: 1, Down: true, Held: true})
	in.Put("stick", actions.Reading{Axis: -0.126}) // 32 steps
	record, _ := encoder.Encode(&in)
	log.Add(record)
	log.Extend(9)
	part := (&inputs.Sender{Acked: 3}).Append(nil, &log, 1000, 1)
	check.Equal(t, "the part", string(part), string([]byte{3, 0, 8 * 2, 4*0 + 1, 16*1 + 3, 63, 8*4 + 4}))
}

func TestALogArrivesWholeThroughLossAndSmallPackets(t *testing.T) {
	random, scratch := rand.New(rand.NewPCG(1, 2)), inputs.NewPlayer(8)
	var sent, got inputs.Log
	var sender inputs.Sender
	for range 40000 {
		sent.Add(bytes.Repeat([]byte{byte(4*random.IntN(8) + 1)}, random.IntN(2)*random.IntN(30)))
	}
	for packets := 0; sender.Acked < sent.Len() && packets < 100_000; packets++ {
		part := sender.Append(nil, &sent, 100, 4)
		check.Equal(t, "the part is too long", len(part) > 100, false)
		if r := wire.NewReader(part); random.IntN(4) > 0 {
			got.Read(&r, inputs.ReadTick(&r, got.Len()), math.MaxInt64, &scratch, false)
			check.Equal(t, "it was read to its end", r.OK() && len(r.Rest()) == 0, true)
		}
		if random.IntN(3) == 0 {
			sender.Acked = got.Len()
		}
	}
	check.Equal(t, "Len", got.Len(), sent.Len())
	got.Forget(30000)
	for tick := int64(30000); tick < sent.Len(); tick++ {
		check.Equal(t, "a record", string(got.Record(tick)), string(sent.Record(tick)))
	}
}

func TestOnlyARecordThatIsNotEmptyIsAChange(t *testing.T) {
	var log inputs.Log
	log.Extend(4)
	log.Add(nil)
	check.Equal(t, "with the guess right", log.FirstChange(), math.MaxInt64)
	log.Add([]byte{1})
	log.Add([]byte{2})
	check.Equal(t, "with a press", log.FirstChange(), 5)
	log.Cut(6)
	check.Equal(t, "with its release taken back", log.FirstChange(), 6)
}

// The host goes on without late records, and packets are lost both ways.
func TestAGuestsRecordsCountOnceAndInOrderAndItsViewIsTheHosts(t *testing.T) {
	random, checker := rand.New(rand.NewPCG(3, 4)), inputs.NewChecker(30)
	var own inputs.GuestInput
	var intake inputs.ReceivedInput
	var host inputs.Log
	var sent, got []byte
	for tick := range int64(3000) {
		if own.Wants(tick) {
			record := bytes.Repeat([]byte{byte(4*random.IntN(30) + 1)}, random.IntN(2)*min(int(2900-min(tick, 2900)), 1))
			own.Add(tick, record)
			sent = append(sent, record...)
		}
		if r := wire.NewReader(own.Append(nil, 100, 3)); tick%100 < 70 && random.IntN(3) > 0 {
			intake.Read(&r, tick+100, &checker)
			intake.MoveTo(&host)
		}
		if host.Extend(tick - 5); random.IntN(3) > 0 {
			own.Follow(&host)
		}
	}
	own.Follow(&host)
	for tick := range host.Len() {
		got = append(got, host.Record(tick)...)
		check.Equal(t, "the view", string(own.View.Record(tick)), string(host.Record(tick)))
	}
	check.Equal(t, "the records", string(got), string(sent))
}

func TestAGuestCannotSendASeatChange(t *testing.T) {
	var marked, got inputs.Log
	marked.Add(inputs.Leave)
	checker := inputs.NewChecker(1)
	r := wire.NewReader(new(inputs.Sender).Append(nil, &marked, 100, 1))
	got.Read(&r, inputs.ReadTick(&r, 0), 10, &checker, false)
	check.Equal(t, "it is read, and its ticks", [2]any{r.OK(), got.Len()}, [2]any{false, int64(0)})
}

func TestPartsThatWantLittleLeaveRoomForTheRest(t *testing.T) {
	parts := [4]int{14, 5000, 30, 5000}
	inputs.Share(parts[:], 1000, 3)
	check.Equal(t, "the rooms", parts, [4]int{14, (1000 - 44 - 256) / 2, 30, (1000-44-256)/2 + 256})
}

func TestTheLongestRecordFitsTheRoomThatItAsksForAtAnyTick(t *testing.T) {
	var own inputs.GuestInput
	own.Restart(1<<35, 0, 0)
	own.Add(1<<35+5000, bytes.Repeat([]byte{1}, inputs.MaxRecord))
	for _, room := range []int{own.Room(), inputs.PartOverhead + inputs.MaxRecord} {
		check.Near(t, "the part's bytes", float64(len(own.Append(nil, room, 1))), float64(room), inputs.PartOverhead)
	}
}

func TestANewPersonWhoIsAbsentAtOnceHasJoinedWhenTheyCome(t *testing.T) {
	p := inputs.Player{Present: true, Joining: true}
	for i, record := range [][]byte{inputs.Leave, nil, inputs.Rejoin, nil} {
		p.Apply(record)
		check.Equal(t, "present and joined", [2]bool{p.Present, p.Joined}, [2]bool{i >= 2, i == 2})
	}
}
