//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"caselint/internal/plangen"
	"caselint/model"
	"caselint/parse"
	"caselint/runtime"
	"caselint/runtime/engines"
)

func (b *bench) comparePeers() {
	// Kept out of the work folder's root, where caselint would honour it too.
	rules := b.write("peer/all.json", `{"extends": "bpmnlint:all"}`)
	against := func(work string, runs int, target string, ours string, files ...string) {
		costs := b.measure(runs, b.ours("lint", ours), append([]string{b.bpmnlint, "-c", rules}, files...))
		row(work, costs[0], costs[1], fmt.Sprintf("%.1f times", costs[1].wall.Seconds()/costs[0].wall.Seconds()), target)
	}
	files, bytes := b.ordinaryFiles()
	one := files[len(files)/2]
	chain := blocks(909)
	large, bare := b.write("large.bpmn", chain.file(chain.diagram())), b.write("bare.bpmn", chain.file(""))
	header("Work", "caselint", "bpmnlint", "Faster by", "Target")
	against(fmt.Sprintf("One ordinary file, %d KB", must(os.Stat(filepath.Join(b.work, one))).Size()/1000), 21, "15 times", one, one)
	against(fmt.Sprintf("%d ordinary files, %d MB", len(files), bytes/1e6), 3, "20 times, 62 MiB", "many", files...)
	against("10,002 elements with their shapes, 2 MB", 15, "44 times", large, large)
	against("The same with no diagram", 15, "44 times", bare, bare)

	header("Work", "caselint", "Target")
	unreduced := b.ours("lint", "--no-reduce", filepath.Join(b.corpus, "bpmn/analyzer/bench/p17x01.bpmn"))
	c, states := b.measure(5, unreduced)[0], b.statesOf(unreduced)
	row("`p17x01` with `--no-reduce`", fmt.Sprintf("%d states in %s: %.0f a second", states, c, float64(states)/c.wall.Seconds()), "230,000 states a second, 97 MiB")
	row("20 parallel branches of 50 tasks", b.measure(7, b.ours("lint", b.write("wide.bpmn", branches(20, 50))))[0], "100 ms")
	plan := b.ours("lint", b.write("large.case.yaml", plangen.Large(100)))
	row("A plan of 100 stages and 1,000 tasks", fmt.Sprintf("%d states in %s", b.statesOf(plan), b.measure(7, plan)[0]), "1 s")
	median, slowest := b.corpusPlans()
	row("The case plans of the corpus, one to a process", fmt.Sprintf("median %s, slowest %s", milliseconds(median), milliseconds(slowest)), "15 ms, 100 ms")
	order := b.write("order.case.yaml", orderPlan)
	replay := func(work string, open int, format string) {
		c := b.measure(3, b.ours("replay", "-f", format, order, b.writeLog("million.jsonl", 250_000, open)))[0]
		row(work, fmt.Sprintf("%s: %.0f events a second", c, 1e6/c.wall.Seconds()), "500,000 events a second, 150 MiB")
	}
	replay("Replay of 1,000,000 events in 250,000 cases, 1,000 open at a time", 1000, "text")
	replay("The same, all open at once", 250_000, "text")
	replay("The first, with every audit trail as JSON", 1000, "json")
	row("`examples/throughput.bpmn` through the Go API", fmt.Sprintf("%.0f instances a CPU second", throughput()), "100,000")
}

// ordinaryFiles copies the modelling tools' diagrams until there are over 1,000 files and 40 MB. It returns them by size.
func (b *bench) ordinaryFiles() (files []string, bytes int) {
	originals := must(filepath.Glob(filepath.Join(b.corpus, "bpmn/miwg/*/*.bpmn")))
	if len(originals) == 0 {
		log.Panicf("found no diagrams under %s", b.corpus)
	}
	sizes := map[string]int{}
	for i := 0; len(files) <= 1000 || bytes < 40e6; i++ {
		data := must(os.ReadFile(originals[i%len(originals)]))
		name := b.write(fmt.Sprintf("many/%d/%d.bpmn", i/100, i), string(data))
		files, bytes, sizes[name] = append(files, name), bytes+len(data), len(data)
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })
	return files, bytes
}

func (b *bench) corpusPlans() (median, slowest time.Duration) {
	var times []time.Duration
	for _, path := range must(filepath.Glob(filepath.Join(b.corpus, "maestro/case/*/caseplan.json"))) {
		times = append(times, b.measure(3, b.ours("lint", path))[0].wall)
	}
	slices.Sort(times)
	return times[len(times)/2], times[len(times)-1]
}

// statesOf returns the states that a lint command explores, and insists on a verdict: a search that gives up is no result.
func (b *bench) statesOf(command []string) int {
	cmd := exec.Command(command[0], append(command[1:], "--format=json", "--fail-on=never")...)
	cmd.Dir = b.work
	var report struct {
		Files []struct {
			Verdict string
			States  int
		}
	}
	check(json.Unmarshal(must(cmd.Output()), &report))
	if report.Files[0].Verdict != "sound" {
		log.Panicf("%q: the verdict is %s", command, report.Files[0].Verdict)
	}
	return report.Files[0].States
}

func throughput() float64 {
	const path, instances = "examples/throughput.bpmn", 300_000
	engine := must(engines.Compile(parse.Model(path, must(os.ReadFile(path))), runtime.Options{}))
	events := []model.Event{{Type: model.EventStart, Data: map[string]any{"approved": true}}}
	for _, task := range []string{"t1", "t2", "t3", "t5", "t6", "t7", "t8", "t9", "t10"} {
		events = append(events, model.Event{Type: model.EventComplete, Task: task})
	}
	start := ownCPU()
	for range instances {
		instance := engine.New(runtime.Observer{})
		for i := range events {
			check(instance.Apply(&events[i]))
		}
		if status := instance.Status(); status != model.StatusCompleted {
			log.Panicf("an instance ended %s", status)
		}
	}
	return instances / (ownCPU() - start).Seconds()
}
