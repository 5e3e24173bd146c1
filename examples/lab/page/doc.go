//go:build js

// Page is the part of the lab that runs in the browser.
package main
