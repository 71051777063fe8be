package values

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"caselint/expr"
	"caselint/model"
)

func bounds(shape model.Shape) []float64 {
	var all []float64
	for _, bound := range []*float64{shape.Min, shape.Max} {
		if bound != nil {
			all = append(all, *bound)
		}
	}
	return all
}

// asNumber reads a constant as JavaScript does when it compares it with a number.
func asNumber(value any) (float64, bool) {
	switch value {
	case true:
		return 1, true
	case false:
		return 0, true
	}
	number, ok := value.(float64)
	if text, isText := value.(string); isText {
		var err error
		number, err = strconv.ParseFloat(text, 64)
		ok = err == nil
	}
	return number, ok && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// cuts lists the numbers at which some outcome changes.
func (g *group) cuts() []float64 {
	var all []float64
	for _, value := range g.constants() {
		if number, ok := asNumber(value); ok {
			all = append(all, number)
		}
	}
	if g.has("truthy") {
		all = append(all, 0)
	}
	return all
}

// numbers returns each cut and a round number from each gap between cuts, or several where variables are compared.
func (g *group) numbers(shape model.Shape) []float64 {
	cuts := append(g.cuts(), bounds(shape)...)
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	whole := shape.Type == model.TypeInt

	var all []float64
	edges := slices.Concat([]float64{math.Inf(-1)}, cuts, []float64{math.Inf(1)})
	for i := range edges[1:] {
		all = append(all, spread(edges[i], edges[i+1], max(1, min(g.compared, maxLinked)))...)
	}
	all = append(all, cuts...)
	all = slices.DeleteFunc(append(all, g.ratioTerms(all, shape)...), func(x float64) bool {
		return whole && x != math.Trunc(x) || shape.Min != nil && x < *shape.Min || shape.Max != nil && x > *shape.Max
	})
	if len(all) == 0 { // the bounds leave nothing
		return bounds(shape)[:1]
	}
	slices.SortStableFunc(all, negativesLast)
	if g.isSelfContained() && len(all) <= maxCombinations {
		all = firstOfEach(all, func(x float64) string { return outcomes(g.uses, x) })
	}
	slices.SortFunc(all, func(a, b float64) int { return cmp.Or(negativesLast(a, b), cmp.Compare(math.Abs(a), math.Abs(b))) })
	return all
}

// ratioTerms returns, for a side of a quotient, numbers that make each of the ratios with those of the other side.
// The ratios themselves would do beside 1, but amounts are seldom allowed to be so small.
func (g *group) ratioTerms(ratios []float64, shape model.Shape) (terms []float64) {
	const small, large = 100, 1e6
	if len(g.members) == 0 {
		return nil
	}
	own := g.members[0].uses
	if slices.ContainsFunc(own, func(use expr.Use) bool { return use.Divisor }) {
		terms = append(terms, small, large)
	}
	if slices.ContainsFunc(own, func(use expr.Use) bool { return use.Dividend }) {
		divisor := large
		if shape.Max != nil && *shape.Max < large {
			divisor = small
		}
		for _, ratio := range ratios {
			if ratio > 0 && ratio < small {
				terms = append(terms, math.Round(ratio*divisor))
			}
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(terms))), func(x float64) bool { return slices.Contains(ratios, x) })
}

func negativesLast(a, b float64) int { return min(cmp.Compare(b, 0), 0) - min(cmp.Compare(a, 0), 0) }

// isSelfContained reports whether only the group's own tests can tell two values apart.
func (g *group) isSelfContained() bool {
	return !g.inexact && g.compared == 0 &&
		!slices.ContainsFunc(g.members, func(m member) bool { return m.rises || m.falls || !m.isIdentity() })
}

// spread picks up to count numbers strictly between two others, whole ones first.
func spread(low, high float64, count int) []float64 {
	points := []float64{low, high}
	for _, whole := range []bool{true, false} {
		for gap := len(points) - 2; gap >= 0 && len(points) < count+2; gap-- {
			if x, ok := roundest(points[gap], points[gap+1], whole); ok {
				points = slices.Insert(points, gap+1, x)
				gap = len(points) - 1
			}
		}
	}
	return points[1 : len(points)-1]
}

// roundest picks the number strictly between two others that a person would: positive if it can be, with few digits.
func roundest(low, high float64, whole bool) (float64, bool) {
	switch {
	case high <= 0:
		x, ok := roundest(-high, -low, whole)
		return -x, ok
	case low < 0 && high <= 1:
		return 0, true
	}
	low = max(low, 0)
	if math.IsInf(high, 1) {
		high = min(2*low+2, math.MaxFloat64)
	}
	largest := int(math.Ceil(math.Log10(high)))
	for exponent := largest; exponent > largest-18 && (exponent >= 0 || !whole); exponent-- {
		for _, digit := range []float64{5, 1} {
			// Scaling last keeps the decimal exact: 3 / 10 is 0.3, and 3 × 0.1 is not.
			scaled := func(x float64) float64 { return x * math.Pow10(max(exponent, 0)) / math.Pow10(max(-exponent, 0)) }
			steps := math.Floor(low / scaled(digit))
			for _, x := range []float64{scaled((steps + 1) * digit), scaled((steps + 2) * digit)} {
				if low < x && x < high {
					return x, true
				}
			}
		}
	}
	return 0, false
}

// saturation gives the numbers past which all others behave alike.
func (g *group) saturation() (bottom, top float64) {
	known := g.cuts()
	if g.compared > 0 {
		known = append(known, g.numbers(model.Shape{})...)
	}
	if len(known) == 0 {
		known = []float64{0}
	}
	var rises, falls bool
	for _, m := range g.members {
		rises, falls = rises || m.rises, falls || m.falls
	}
	if rises && falls { // it may come back, so its start has to stay in range
		for _, value := range g.mentions {
			if number, ok := value.(float64); ok {
				known = append(known, number)
			}
		}
	}
	bottom, top = math.Ceil(slices.Min(known))-1, math.Floor(slices.Max(known))+1
	// A counter that moves one way needs each step towards its limit, however far off it starts.
	switch {
	case rises && !falls:
		bottom = math.Inf(-1)
	case falls && !rises:
		top = math.Inf(1)
	}
	return bottom, top
}

// period returns a common multiple of the numbers by which remainders are taken, or 0 if there is none.
func (g *group) period() (period float64) {
	for _, use := range g.uses {
		if use.Modulus != 0 && (period == 0 || math.Mod(period, use.Modulus) != 0) {
			period = max(period, 1) * use.Modulus
		}
	}
	return period
}
