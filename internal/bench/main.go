//go:build linux

// Command bench prints the tables of docs/performance.md. It builds caselint and runs it in turn with bpmnlint on the same files.
//
//	go run ./internal/bench [-corpus DIR] [-bpmnlint FILE] [-only peers|growth]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const bpmnlintPackage = "bpmnlint@11.15.0"

// bench holds what every measurement needs.
type bench struct {
	work, corpus       string // folders
	caselint, bpmnlint string // programs
}

func main() {
	corpus := flag.String("corpus", cmp.Or(os.Getenv("CASELINT_CORPUS"), "../shared/corpus"), "the folder of other authors' models")
	bpmnlint := flag.String("bpmnlint", "", "an installed bpmnlint; without it, npm installs "+bpmnlintPackage)
	only := flag.String("only", "", "print only one table: peers or growth")
	flag.Parse()
	log.SetFlags(0)
	work := must(os.MkdirTemp("", "caselint-bench"))
	defer func() { check(os.RemoveAll(work)) }()
	b := &bench{work: work, corpus: must(filepath.Abs(*corpus)), caselint: filepath.Join(work, "caselint"), bpmnlint: *bpmnlint}
	tool("go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.caselint, "./cmd/caselint")
	if *only != "growth" {
		if b.bpmnlint == "" {
			tool("npm", "install", "--silent", "--prefix", filepath.Join(work, "peer"), bpmnlintPackage)
			b.bpmnlint = filepath.Join(work, "peer", "node_modules", ".bin", "bpmnlint")
		}
		b.comparePeers()
	}
	if *only != "peers" {
		b.measureGrowth()
	}
}

func tool(name string, args ...string) {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr, os.Stderr
	check(cmd.Run())
}

// write saves a file in the work folder and returns its path there.
func (b *bench) write(name, text string) string {
	path := filepath.Join(b.work, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
	return name
}

func row(cells ...any) {
	for _, cell := range cells {
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

func header(cells ...any) {
	fmt.Println()
	row(cells...)
	for i := range cells {
		cells[i] = "---"
	}
	row(cells...)
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
