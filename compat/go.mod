module github.com/steady-go/steady/compat

go 1.26.0

require (
	github.com/jakecoffman/cp v1.2.1
	github.com/solarlune/resolv v0.8.1
	github.com/steady-go/steady v0.1.0
	github.com/yohamta/donburi v1.15.4
)

require (
	github.com/flynn/noise v1.1.0 // indirect
	golang.org/x/crypto v0.60.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

replace github.com/steady-go/steady => ..
