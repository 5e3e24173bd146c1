// Client is the server's page. It draws every player a little in the past, between
// two snapshots, and tells the server which moment each shot was aimed at.
package main
