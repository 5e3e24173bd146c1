// Package e2e tests the examples and the report's page as their users meet
// them: in real windows under Xvfb with real key events, and in Chromium. It
// needs Linux with Xvfb, xdotool, Mesa, the engines' headers and chromium.
package e2e
