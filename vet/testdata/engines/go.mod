module github.com

go 1.26
