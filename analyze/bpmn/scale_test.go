package bpmn_test

import (
	"fmt"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/analyze/bpmn"
	"caselint/internal/corpus"
	"caselint/internal/sketch"
	"caselint/model"
)

// repeat joins copies of a part of a sketch, in which # stands for the copy's number and ^ for the next one.
func repeat(count int, part string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(part) + "\n")
	}
	return text.String()
}

// parallel runs branches from First# to Last# side by side.
func parallel(count int, branch string) string {
	return "start > andSplit ; andJoin > end\n" + repeat(count, branch+" ; andSplit > First# ; Last# > andJoin")
}

func branches(count, length int) string {
	branch := "First#"
	for i := range length - 2 {
		branch += fmt.Sprintf(" > T#_%d", i)
	}
	return parallel(count, branch+" > Last#")
}

// blocks has 22 elements for each count.
func blocks(count int) string {
	return "start > xorA0\n" + repeat(count, "xorA# > A# > xorB# ; xorA# > B# > xorB# > C# > andA# > D# > andB# ; andA# > E# > andB# > F# > xorA^")
}

func TestStatesGrowWithTheModelAndNotWithItsRuns(t *testing.T) {
	for name, c := range map[string]struct {
		model string
		most  int
	}{
		"20 branches of 50 tasks":   {branches(20, 50), 10},
		"10,000 elements":           {blocks(455), 1000},
		"choices":                   {parallel(20, "First# > xor# >[x# > 1] A# > Last# ; xor# >[default] Last#"), 200},
		"loops":                     {parallel(20, "First# > A# > xor# >[again#] A# ; xor# >[default] Last#"), 400},
		"deadlines":                 {parallel(20, "late#: on A# timer P1D ; First# > A# > Last# ; late# > Last#"), 200},
		"deadlines of subprocesses": {parallel(20, "sub#: subProcess { ; start# > A# > B# ; } ; late#: on sub# timer P1D ; First# > sub# > Last# ; late# > Last#"), 400},
		"error boundaries":          {parallel(20, "bad#: on A# error ; First# > A# > Last# ; bad# > B# > Last#"), 200},
		"event subprocesses": {parallel(20, "First# > A# > Last#") +
			"h: handler { ; startH: start error ; startH > H ; } ; g: handler { ; startG: start-beside message M ; startG > G ; }", 2000},
		"free loops":          {parallel(20, "First# > xor# > A# > First# ; xor# > Last#"), 400},
		"an inclusive split":  {"start > orSplit ; orJoin > end\n" + repeat(30, "orSplit > A# > B# > orJoin"), 100},
		"one with conditions": {"start > orSplit >[default] orJoin > end\n" + repeat(30, "orSplit >[x# > 1] A# > orJoin"), 100},
		"multi-instance":      {parallel(20, "A#: userTask <multiInstanceLoopCharacteristics/> ; First# > A# > Last#"), 2000},
		"reminders":           {parallel(20, "r#: beside A# timer R/P1D ; First# > A# > Last# ; r# > Remind# > end#"), 2000},
	} {
		space := bpmn.Explore(sketch.Parse(t, c.model).BPMN, analyze.Options{MaxStates: c.most})
		if space.Verdict() != analyze.Sound {
			t.Errorf("%s: %s after %d states, want sound within %d", name, space.Verdict(), space.States(), c.most)
		}
	}
}

func TestFloodsOfTokensGetAVerdict(t *testing.T) {
	flood := "start > xorBack > A > andPump > xorAgain > xorBack ; xorAgain > end ; andPump > T0\n" +
		repeat(6, "late#: on T# timer P1D ; late# > end ; T# > T^")
	for name, c := range map[string]struct {
		model string
		want  analyze.Verdict
	}{
		"they can all end":     {flood + "T6 > and1 > B > and2 ; and1 > C > and2", analyze.Sound},
		"a wide merge":         {"start > and ; xor > B > end\n" + repeat(20, "and > A# > xor"), analyze.Sound},
		"a wide inclusive one": {"start > or ; xor > B > end\n" + repeat(20, "or > A# > xor"), analyze.Sound},
		"the loop never ends, whatever is cancelled elsewhere": {strings.Replace(flood, "xorAgain > end ;", "", 1) +
			"sub: subProcess { ; e: end error E ; start2 > e ; } ; bad: on sub error E ; T6 > sub", analyze.Unsound},
	} {
		space := bpmn.Explore(sketch.Parse(t, c.model).BPMN, analyze.Options{})
		if space.Verdict() != c.want || space.States() > 25_000 || len(space.Collisions()) == 0 {
			t.Errorf("%s: %s after %d states and %d collisions, want %s", name, space.Verdict(), space.States(), len(space.Collisions()), c.want)
		}
	}
}

func TestAStepThatReadsTooManyValuesIsInconclusive(t *testing.T) {
	// The second split reads the same variables, so every combination of them counts.
	text := "start > orA >[default] orB > A > orC >[default] orD > end\n" + repeat(40, "orA >[x# > 1] orB ; orC >[x# > 1] orD")
	if space := bpmn.Explore(sketch.Parse(t, text).BPMN, analyze.Options{MaxStates: 1000}); space.Verdict() != analyze.Inconclusive {
		t.Errorf("got %s", space.Verdict())
	}
}

func benchmark(b *testing.B, options analyze.Options, files ...*model.Definitions) {
	b.ReportAllocs()
	for b.Loop() {
		for _, definitions := range files {
			bpmn.Explore(definitions, options).Verdict()
		}
	}
}

func BenchmarkTenThousandElements(b *testing.B) {
	benchmark(b, analyze.Options{}, sketch.Parse(b, blocks(455)).BPMN)
}

func BenchmarkTwentyBranches(b *testing.B) {
	benchmark(b, analyze.Options{}, sketch.Parse(b, branches(20, 50)).BPMN)
}

func BenchmarkUnreduced(b *testing.B) {
	benchmark(b, analyze.Options{NoReduce: true}, sketch.Parse(b, "start > andSplit ; andJoin > end\n"+repeat(17, "andSplit > T# > andJoin")).BPMN)
}

func BenchmarkCorpus(b *testing.B) {
	var files []*model.Definitions
	for _, path := range corpus.Files(b, "bpmn/miwg", ".bpmn") {
		if doc := read(b, path); !doc.Broken {
			files = append(files, doc.BPMN)
		}
	}
	benchmark(b, analyze.Options{}, files...)
}
