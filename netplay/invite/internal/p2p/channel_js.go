package p2p

import (
	"fmt"
	"syscall/js"
	"time"
)

// A Network is where a connection's packets go. A browser decides that itself.
type Network struct{ Loopback bool }

// A dataChannel is a browser's end of a data channel. It calls the browser's WebRTC directly, which keeps pion out of a game's download.
type dataChannel struct {
	*Conn
	connection, channel js.Value
	unlisten            []func()
}

type object = map[string]any

// catch turns what the browser throws into an error.
func catch(err *error) {
	if thrown := recover(); thrown != nil {
		*err = fmt.Errorf("WebRTC: %v", thrown)
	}
}

func (c *Conn) newEndpoint() (_ endpoint, err error) {
	defer catch(&err) // as when WebRTC is turned off
	var servers []any
	for _, url := range c.config.Relay.URLs {
		servers = append(servers, object{"urls": url, "username": c.config.Relay.User, "credential": c.config.Relay.Password})
	}
	e := &dataChannel{Conn: c, connection: js.Global().Get("RTCPeerConnection").New(object{"iceServers": servers})}
	e.channel = e.connection.Call("createDataChannel", "", object{"ordered": false, "maxRetransmits": 0, "negotiated": true, "id": 0})
	e.channel.Set("binaryType", "arraybuffer")
	e.on(e.connection, "onicecandidate", func(event js.Value) {
		if candidate := event.Get("candidate"); candidate.Truthy() && candidate.Get("candidate").Truthy() {
			put(c.candidates, candidate.Get("candidate").String())
		}
	})
	e.on(e.channel, "onopen", func(js.Value) { go e.watchRoute() })
	e.on(e.channel, "onclose", func(js.Value) { c.cancel() })
	e.on(e.channel, "onmessage", func(event js.Value) {
		if data := event.Get("data"); data.Type() == js.TypeObject {
			array := js.Global().Get("Uint8Array").New(data)
			packet := make([]byte, array.Length())
			js.CopyBytesToGo(packet, array)
			c.receive(packet)
		}
	})
	return e, nil
}

func (e *dataChannel) on(target js.Value, event string, handle func(js.Value)) {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Set(event, f)
	e.unlisten = append(e.unlisten, func() {
		target.Set(event, nil)
		f.Release()
	})
}

// call calls a method of the connection, and waits for its promise. Those of a closed connection never settle.
func (e *dataChannel) call(method string, args ...any) (value js.Value, err error) {
	defer catch(&err)
	settled := make(chan js.Value, 1)
	var then js.Func
	then = js.FuncOf(func(_ js.Value, results []js.Value) any {
		settled <- results[0].Index(0)
		then.Release()
		return nil
	})
	js.Global().Get("Promise").Call("allSettled", []any{e.connection.Call(method, args...)}).Call("then", then)
	select {
	case <-e.ctx.Done():
		return value, e.ctx.Err()
	case result := <-settled:
		if result.Get("status").String() != "fulfilled" {
			return value, js.Error{Value: result.Get("reason")}
		}
		return result.Get("value"), nil
	}
}

// watchRoute opens the connection, and notes whether it is relayed. A browser may find a better route later.
func (e *dataChannel) watchRoute() {
	for wait := 250 * time.Millisecond; e.ctx.Err() == nil; wait = min(2*wait, 10*time.Second) {
		stats, err := e.call("getStats")
		if err != nil {
			return
		}
		all := js.Global().Get("Array").Call("from", stats.Call("values"))
		for i := range all.Length() {
			pair := all.Index(i) // Firefox marks the pair, and the others name it
			if id := pair.Get("selectedCandidatePairId"); id.Truthy() {
				pair = stats.Call("get", id)
			} else if !pair.Get("selected").Truthy() {
				continue
			}
			isRelay := func(side string) bool {
				candidate := stats.Call("get", pair.Get(side))
				return candidate.Truthy() && (candidate.Get("candidateType").String() == "relay" || candidate.Get("relayProtocol").Truthy())
			}
			e.relayed.Store(isRelay("localCandidateId") || isRelay("remoteCandidateId"))
		}
		e.opened()
		time.Sleep(wait)
	}
}

func (e *dataChannel) describe(offer string) (string, error) {
	if offer != "" {
		if _, err := e.call("setRemoteDescription", object{"type": "offer", "sdp": offer}); err != nil {
			return "", err
		}
	}
	if _, err := e.call("setLocalDescription"); err != nil {
		return "", err
	}
	return e.connection.Get("localDescription").Get("sdp").String(), nil
}

func (e *dataChannel) accept(answer string) error {
	_, err := e.call("setRemoteDescription", object{"type": "answer", "sdp": answer})
	return err
}

func (e *dataChannel) add(candidate string) {
	go e.call("addIceCandidate", object{"candidate": candidate, "sdpMLineIndex": 0}) //nolint:errcheck // others may do
}

func (e *dataChannel) send(packet []byte) {
	defer catch(new(error)) // as if it were lost
	if e.channel.Get("readyState").String() == "open" && e.channel.Get("bufferedAmount").Int() < maxBuffered {
		array := js.Global().Get("Uint8Array").New(len(packet))
		js.CopyBytesToJS(array, packet)
		e.channel.Call("send", array)
	}
}

func (e *dataChannel) close() {
	for _, unlisten := range e.unlisten {
		unlisten()
	}
	e.connection.Call("close")
}
