// Web is the measured game in a browser.
package main
