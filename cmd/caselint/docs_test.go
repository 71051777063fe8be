package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheReplayInTheDocsIsTrue(t *testing.T) {
	t.Chdir("../..")
	t.Setenv("NO_COLOR", "1")
	page, err := os.ReadFile("docs/event-logs.md")
	if err != nil {
		t.Fatal(err)
	}
	sample := regexp.MustCompile("(?s)```console\n\\$ caselint (.*?)\n(.*?)```").FindStringSubmatch(strings.ReplaceAll(string(page), "\r", ""))
	var out strings.Builder
	command := newRootCommand()
	command.SetArgs(strings.Fields(sample[1]))
	command.SetOut(&out)
	if err := command.Execute(); err != nil || out.String() != sample[2] {
		t.Errorf("caselint %s gives %v, and prints\n%s", sample[1], err, &out)
	}
}
