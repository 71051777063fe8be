package layout

import (
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func tagSize(int) Size { return Size{60, 20} }

func anyGraph(t *rapid.T) Graph {
	pixels := func(least, most int) float64 { return float64(rapid.IntRange(least, most).Draw(t, "pixels")) }
	g := Graph{Lanes: rapid.SampledFrom([]int{0, 0, 1, 3}).Draw(t, "lanes"), MaxSpan: rapid.IntRange(1, 9).Draw(t, "span"), Tag: tagSize}
	chained := rapid.Bool().Draw(t, "chained")
	for i := range rapid.IntRange(1, 40).Draw(t, "nodes") {
		n := Node{Size: Size{pixels(20, 300), pixels(30, 200)}, Axis: 15, Lane: rapid.IntRange(0, max(0, g.Lanes-1)).Draw(t, "lane")}
		if rapid.Bool().Draw(t, "spreads") {
			n.Spread = n.H - 20
		}
		g.Nodes = append(g.Nodes, n)
		if chained && i > 0 {
			g.Edges = append(g.Edges, Edge{From: i - 1, To: i, Weight: 2})
		}
	}
	node := rapid.IntRange(0, len(g.Nodes)-1)
	for range rapid.IntRange(0, 50).Draw(t, "edges") {
		e := Edge{From: node.Draw(t, "from"), To: node.Draw(t, "to"), Weight: rapid.IntRange(0, 3).Draw(t, "weight")}
		if rapid.Bool().Draw(t, "labelled") {
			e.Label = Size{pixels(10, 150), pixels(10, 60)}
		}
		g.Edges = append(g.Edges, e)
	}
	return g
}

// contents lists all the boxes and lines of a result.
func contents(r Result) (boxes []Rect, lines [][]Point) {
	boxes = append(boxes, r.Nodes...)
	for _, route := range r.Routes {
		lines = append(lines, route.Points)
		if route.Label.H > 0 {
			boxes = append(boxes, route.Label)
		}
		if route.Cut != nil {
			boxes, lines = append(boxes, route.Cut.ToTag, route.Cut.FromTag), append(lines, route.Cut.Points)
		}
	}
	return boxes, lines
}

func TestNothingOverlaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		result := Arrange(anyGraph(t))
		boxes, lines := contents(result)
		page := Rect{W: result.W, H: result.H}.Grown(0.5)
		for i, box := range boxes {
			if page.Union(box) != page {
				t.Fatalf("%v lies outside %v", box, page)
			}
			for _, other := range boxes[:i] {
				if box.Overlaps(other) {
					t.Fatalf("%v overlaps %v", box, other)
				}
			}
		}
		for _, line := range lines {
			for i := 1; i < len(line); i++ {
				piece := Around(line[i-1], line[i])
				if piece.W > 1 && piece.H > 1 || page.Union(piece) != page {
					t.Fatalf("%v slants or leaves %v", line, page)
				}
				for _, box := range boxes {
					if box.Grown(-1).Overlaps(piece) {
						t.Fatalf("%v runs through %v", line, box)
					}
				}
			}
		}
	})
}

func TestEdgesJoinTheirNodesAndNodesKeepToLanes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		result := Arrange(g)
		for i, e := range g.Edges {
			route := result.Routes[i]
			last := route.Points
			if route.Cut != nil {
				last = route.Cut.Points
			}
			if !Around(route.Points[0]).Overlaps(result.Nodes[e.From]) || !Around(last[len(last)-1]).Overlaps(result.Nodes[e.To]) {
				t.Fatalf("edge %d does not join its nodes: %+v", i, route)
			}
			if (Size{route.Label.W, route.Label.H}) != e.Label {
				t.Fatalf("edge %d has the label %v, want %v", i, route.Label, e.Label)
			}
		}
		top := 0.0
		for lane, height := range result.Lanes {
			for n, box := range result.Nodes {
				if g.Nodes[n].Lane == lane && (box.Y < top || box.Bottom() > top+height) {
					t.Fatalf("node %d at %v is outside lane %d", n, box, lane)
				}
			}
			top += height
		}
		if !reflect.DeepEqual(result, Arrange(g)) {
			t.Fatal("a second run gave another layout")
		}
	})
}

func graphOf(nodes int, edges ...[2]int) Graph {
	g := Graph{Row: 1500, MaxSpan: 8, Tag: tagSize}
	for range nodes {
		g.Nodes = append(g.Nodes, Node{Size: Size{200, 100}, Axis: 20, Spread: 70})
	}
	for _, e := range edges {
		g.Edges = append(g.Edges, Edge{From: e[0], To: e[1]})
	}
	return g
}

// chain joins nodes in a line, with an edge back over the last few at every tenth.
func chain(nodes int) Graph {
	var edges [][2]int
	for i := 1; i < nodes; i++ {
		edges = append(edges, [2]int{i - 1, i})
		if i%10 == 0 {
			edges = append(edges, [2]int{i, i - 3})
		}
	}
	return graphOf(nodes, edges...)
}

func TestNoNeedlessCrossings(t *testing.T) {
	for name, g := range map[string]Graph{
		"diamond":            graphOf(4, [2]int{0, 1}, [2]int{0, 2}, [2]int{1, 3}, [2]int{2, 3}),
		"loop and bypass":    graphOf(4, [2]int{0, 1}, [2]int{1, 2}, [2]int{2, 3}, [2]int{2, 1}, [2]int{0, 3}),
		"twisted first pass": graphOf(6, [2]int{0, 3}, [2]int{0, 4}, [2]int{1, 5}, [2]int{2, 3}, [2]int{1, 4}),
		"wrapped chain":      chain(100),
	} {
		_, lines := contents(Arrange(g))
		for i, a := range lines {
			for _, b := range lines[:i] {
				if linesMeet(a, b) {
					t.Errorf("%s: %v meets %v", name, a, b)
				}
			}
		}
	}
}

func linesMeet(a, b []Point) bool {
	for i := 1; i < len(a); i++ {
		for j := 1; j < len(b); j++ {
			if Around(a[i-1], a[i]).Overlaps(Around(b[j-1], b[j])) {
				return true
			}
		}
	}
	return false
}

func TestALongChainTakesTheShapeOfAScreen(t *testing.T) {
	if size := Arrange(chain(100)).Size; size.W > 3*size.H || size.H > size.W {
		t.Errorf("100 nodes in a line take %v", size)
	}
	if size := Arrange(chain(5)).Size; size.H != 100 {
		t.Errorf("5 nodes in a line take %v, want one straight row", size)
	}
}

func BenchmarkArrange(b *testing.B) {
	for _, nodes := range []int{1000, 10000} {
		var star, tangle [][2]int
		for i := 2; i < nodes; i++ {
			star = append(star, [2]int{0, i}, [2]int{i, 1})
			tangle = append(tangle, [2]int{i / 2, i}, [2]int{i, i * 7919 % nodes})
		}
		for name, g := range map[string]Graph{"chain": chain(nodes), "star": graphOf(nodes, star...), "tangle": graphOf(nodes, tangle...)} {
			b.Run(fmt.Sprint(name, nodes), func(b *testing.B) {
				for b.Loop() {
					Arrange(g)
				}
			})
		}
	}
}
