version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, exhaustive, forcetypeassert, gocritic, misspell, nilerr, nilnil, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    exhaustive:
      default-signifies-exhaustive: true
    staticcheck:
      checks: [all, -ST1000, -ST1020, -ST1021, -ST1022, -QF1001] # QF1001 would undo the tests that catch NaN
    nolintlint:
      allow-unused: true # some are for another GOOS or GOARCH
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
  exclusions:
    rules:
      - linters: [errcheck] # closing what was only read, or is being given up
        source: '^\s*defer .*\.(Close|CloseNow|RemoveAll)\('
      - linters: [unused] # the fields of a test's world are read by saves and hashes
        path: (state/.*|cmd/steady/save)_test\.go
        text: ^field
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/steady-go/steady]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
