// Package e2e tests the examples and the report's page as their users meet
// them: in real windows under Xvfb with real key events, and in browsers. It also
// tests matches behind NATs in network namespaces, "steady go" and "steady prove",
// installs, the tutorial, every snippet in the docs, and each rule of time broken in turn.
//
// It needs Linux and root, with Xvfb, xdotool, Mesa, the engines' headers, Chromium,
// Firefox, qemu-user, Node, Wine, mingw, PulseAudio, tmux, iproute2, nftables, coturn,
// nats-server, curl and OpenSSL. .ci/run installs them.
package e2e
