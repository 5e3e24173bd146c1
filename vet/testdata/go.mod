module game

go 1.26

require github.com v0.0.0

replace github.com => ./engines
