//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"caselint/internal/plangen"
)

// measureGrowth runs each command on an input, and on one ten times its size.
func (b *bench) measureGrowth() {
	header("Command", "Input", "At that size", "At ten times", "Time", "Memory")
	grow := func(label, input string, size int, command func(size int) []string) {
		costs := b.measure(3, command(size), command(10*size))
		row("`"+label+"`", input, costs[0], costs[1],
			fmt.Sprintf("× %.1f", costs[1].cpu.Seconds()/costs[0].cpu.Seconds()), fmt.Sprintf("× %.1f", costs[1].mebibytes/costs[0].mebibytes))
	}
	process := func(size int) string { return b.write(fmt.Sprintf("blocks%d.bpmn", size), blocks(size).file("")) }
	plan := func(size int) string { return b.write(fmt.Sprintf("plan%d.case.yaml", size), plangen.Large(size)) }
	// With every rule on, each element of the process has findings, as it has no name and no shape.
	for _, format := range []string{"text", "compact", "json", "sarif", "github", "gitlab", "junit", "markdown", "html"} {
		grow("lint --preset all -f "+format, "2,000 elements", 180, func(size int) []string { return b.ours("lint", "--preset=all", "-f", format, process(size)) })
	}
	for _, format := range []string{"svg", "mermaid", "html"} {
		grow("view -f "+format, "2,000 elements", 180, func(size int) []string { return b.ours("view", "-f", format, process(size)) })
		grow("view -f "+format, "30 stages", 30, func(size int) []string { return b.ours("view", "-f", format, plan(size)) })
	}
	order := b.write("order.case.yaml", orderPlan)
	for _, args := range [][]string{{"replay", "-f", "text"}, {"replay", "-f", "json"}, {"view", "-f", "html"}} {
		grow(strings.Join(args, " "), "10,000 cases", 10_000, func(size int) []string {
			return b.ours(slices.Concat(args, []string{order, b.writeLog(fmt.Sprintf("log%d.jsonl", size), size, 1000)})...)
		})
	}
	grow("replay", "one case of 3,000 events", 1000, func(size int) []string {
		round := `{"type":"complete","task":"Pack"}` + "\n" + `{"type":"complete","task":"Check","data":{"ok":false}}` + "\n" + `{"type":"advance","by":"PT1H"}` + "\n"
		return b.ours("replay", order, b.write(fmt.Sprintf("long%d.jsonl", size), strings.Repeat(round, size)))
	})
	grow("test", "300 scenarios", 300, func(size int) []string {
		for i := range size {
			b.write(fmt.Sprintf("suite%d/%d.scenario.json", size, i), `{"model":"../`+order+`","events":[{"type":"complete","task":"Pack"}],"expect":{"status":"open"}}`)
		}
		return b.ours("test", fmt.Sprint("suite", size))
	})
}
