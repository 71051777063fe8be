version: 2
project_name: caselint

before:
  hooks:
    - sh -c 'mkdir -p completions && for shell in bash zsh fish powershell; do go run ./cmd/caselint completion $shell > completions/caselint.$shell || exit; done'

builds:
  - main: ./cmd/caselint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.releaseVersion={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, "README*", "CHANGELOG*", completions, docs, examples]

nfpms:
  - formats: [deb]
    description: Linter, verifier and reference runtime for Maestro case plans and BPMN
    maintainer: The caselint project
    license: Apache-2.0
    section: devel
    contents:
      - {src: completions/caselint.bash, dst: /usr/share/bash-completion/completions/caselint}
      - {src: completions/caselint.zsh, dst: /usr/share/zsh/vendor-completions/_caselint}
      - {src: completions/caselint.fish, dst: /usr/share/fish/vendor_completions.d/caselint.fish}
      - {src: LICENSE, dst: /usr/share/doc/caselint/copyright}
      - {src: examples, dst: /usr/share/doc/caselint/examples, type: tree}

checksum:
  name_template: checksums.txt

changelog:
  disable: true
