module github.com/steady-go/steady/bench

go 1.26.0

require (
	github.com/charmbracelet/harmonica v0.2.0
	github.com/steady-go/steady v0.1.0
)

require (
	github.com/flynn/noise v1.1.0 // indirect
	golang.org/x/crypto v0.60.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/steady-go/steady => ..
