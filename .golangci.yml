version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 35
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports point one way. Tests may import any package, to build their input.
    depguard:
      rules:
        model:
          files: ["${base-path}/model/**", "!$test"]
          list-mode: lax
          allow: [caselint/model]
          deny: [&downward {pkg: caselint/, desc: a package may import only the layers before it; see docs/architecture.md}]
        expr:
          files: ["${base-path}/expr/**", "!$test"]
          list-mode: lax
          allow: [caselint/expr]
          deny: [*downward]
        parse:
          files: ["${base-path}/parse/**", "!$test"]
          list-mode: lax
          allow: [caselint/model, caselint/expr, caselint/parse]
          deny: [*downward]
        runtime:
          files: ["${base-path}/runtime/**", "!$test"]
          list-mode: lax
          allow: [caselint/model, caselint/expr, caselint/runtime]
          deny: [*downward]
        analyze:
          files: ["${base-path}/analyze/**", "!$test"]
          list-mode: lax
          allow: [caselint/model, caselint/expr, caselint/parse, caselint/runtime, caselint/analyze]
          deny: [*downward]
        rules:
          files: ["${base-path}/rules/**", "!$test"]
          list-mode: lax
          allow: [caselint/model, caselint/expr, caselint/parse, caselint/runtime, caselint/analyze, caselint/rules]
          deny: [*downward]
        lint-and-scenario:
          files: ["${base-path}/lint/**", "${base-path}/scenario/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caselint/internal, desc: the public packages must not depend on the command line's}
            - {pkg: caselint/cmd, desc: nothing imports the command}
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: caselint/cmd, desc: nothing imports the command}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [caselint]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
