package values

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"caselint/expr"
	"caselint/model"
)

// strings returns the strings that the model mentions, those that its other tests call for, and one that is none of these.
func (c *chooser) strings(name string, g *group) []Representative {
	if slices.Contains(g.steps(), expr.Parsed) {
		return c.jsonTexts(name, g)
	}
	if i := slices.IndexFunc(g.uses, func(use expr.Use) bool { return use.Format != "" }); i >= 0 {
		return certain(timeTexts(g.uses[i].Format))
	}
	var literals []string
	numeric := false
	for _, value := range g.constants() {
		if text, ok := value.(string); ok {
			literals = append(literals, text)
		}
		numeric = numeric || typeOf(value) == model.TypeNumber
	}
	literals = firstOfEach(literals, func(text string) string { return text })
	patterns, lengths := c.patterns(g), c.lengths(g)

	all := slices.Concat(certain(literals), certain(patterns), c.variants(name, g, literals))
	for _, length := range lengths {
		all = append(all, Representative{Value: strings.Repeat("x", length), Unmentioned: unmentioned("%s can have %d characters", name, length)})
	}
	if numeric {
		for _, number := range g.numbers(model.Shape{}) {
			all = append(all, Representative{Value: strconv.FormatFloat(number, 'f', -1, 64)})
		}
	}
	if !numeric || len(literals) > 0 {
		all = append(all, g.others(name, literals)...)
	}
	if g.has("truthy") {
		all = append(all, Representative{Value: "", Assumes: name + " can be empty"})
	}
	// Each kind of test is solved alone, which does not give all their combinations.
	kinds := min(len(literals), 1) + min(len(patterns), 1) + min(len(lengths), 1)
	c.sample = c.sample || kinds > 1 || numeric && kinds > 0
	return distinct(all)
}

// timeTexts returns a sample of the strings that can be read as a timestamp or a duration.
func timeTexts(format string) []string {
	if format == "duration" {
		return []string{"1s", "12h", "8760h"}
	}
	return []string{"2000-01-01T00:00:00Z", "2000-01-02T00:00:00Z", "2100-01-01T00:00:00Z"}
}

// others returns strings that are none of the literals. Beside two or more literals such a string is in doubt,
// as they may be all that there is. Beside one it is only unmentioned.
func (g *group) others(name string, literals []string) []Representative {
	var quoted []string
	for _, text := range literals {
		if text != "" {
			quoted = append(quoted, strconv.Quote(text))
		}
	}
	other := Representative{Unmentioned: unmentioned("%s can be a text that the plan does not mention", name)}
	if last := len(quoted) - 1; last == 0 {
		other.Unmentioned = unmentioned("%s can be something other than %s", name, quoted[0])
	} else if last > 0 {
		if last > 4 {
			quoted, last = append(quoted[:4], fmt.Sprintf("the %d others that are tested", last-3)), 4
		}
		other = Representative{Assumes: fmt.Sprintf("%s can be something other than %s or %s", name, strings.Join(quoted[:last], ", "), quoted[last])}
	}
	var all []Representative
	candidates := []string{"other", "another", "unlisted", "misc", "n/a", "xyz", "?", "#", "~", "%"}
	for i, text := range candidates {
		spare := len(candidates) - i
		if wanted := max(1, min(g.compared, maxLinked)) - len(all); wanted > 0 && (spare <= wanted || !g.matches(text)) {
			other.Value = text
			all = append(all, other)
		}
	}
	return all
}

// matches reports whether a string has something that a test looks for.
func (g *group) matches(text string) bool {
	return slices.Contains(g.mentions, any(text)) || slices.ContainsFunc(g.uses, func(use expr.Use) bool {
		sought, _ := use.Constant.(string)
		return sought != "" && (strings.EqualFold(text, sought) || isPattern(use.Op) && strings.Contains(text, strings.ToLower(sought)))
	})
}

func isPattern(op string) bool { return op == "contains" || op == "startsWith" || op == "endsWith" }

// patterns returns strings with each combination of the starts, parts and ends that tests look for.
func (c *chooser) patterns(g *group) []string {
	pieces := map[string][]string{}
	for _, use := range g.uses {
		if text, _ := use.Constant.(string); isPattern(use.Op) && text != "" && !slices.Contains(pieces[use.Op], text) {
			pieces[use.Op] = append(pieces[use.Op], text)
		}
	}
	if len(pieces) == 0 {
		return nil
	}
	parts := [][]Representative{certain(append([]string{""}, pieces["startsWith"]...))}
	for _, text := range pieces["contains"] {
		parts = append(parts, certain([]string{"", text}))
	}
	parts = append(parts, certain(append([]string{""}, pieces["endsWith"]...)))
	var all []string
	for _, combination := range c.combinations(parts)[1:] { // the first has no piece
		var words []string
		for i, piece := range combination {
			// A part must not stand at an end that is tested, so a space is kept there.
			isTestedEnd := i == 0 && len(parts[0]) > 1 || i == len(parts)-1 && len(parts[i]) > 1
			if text := piece.Value.(string); text != "" || isTestedEnd {
				words = append(words, text)
			}
		}
		all = append(all, strings.Join(words, " "))
	}
	return all
}

// variants returns strings near the literals: in another case, where tests differ on whether case matters,
// and just before and after, where strings are put in order.
func (c *chooser) variants(name string, g *group, literals []string) []Representative {
	var folded, exact bool
	for _, use := range g.uses {
		if typeOf(use.Constant) == model.TypeString {
			folded, exact = folded || use.Folded, exact || !use.Folded
		}
	}
	ordered := slices.ContainsFunc(g.uses, func(use expr.Use) bool { return isOrder(use.Op) && typeOf(use.Constant) == model.TypeString })
	c.sample = c.sample || ordered || folded && exact
	var all []Representative
	for _, text := range literals {
		var near []string
		if folded && exact {
			near = append(near, strings.ToUpper(text), strings.ToLower(text), text+" ")
		}
		if ordered && text != "" {
			runes := []rune(text)
			near = append(near, string(runes[:len(runes)-1]), text+"0")
		}
		for _, variant := range near {
			all = append(all, Representative{Value: variant, Assumes: fmt.Sprintf("%s can be %q", name, variant)})
		}
	}
	return all
}

// jsonTexts returns strings that hold, as JSON, the values that conditions need after parsing.
func (c *chooser) jsonTexts(name string, g *group) []Representative {
	all := under(expr.Parsed, c.choose(name, g.part(expr.Parsed), model.Shape{}))
	for i := range all {
		all[i].Value = asJSON(all[i].Value)
	}
	for _, value := range g.constants() {
		if text, ok := value.(string); ok {
			all = append(all, Representative{Value: text})
		}
	}
	if g.has("truthy") {
		all = append(all, Representative{Value: "", Assumes: name + " can be empty"})
	}
	c.sample = c.sample || len(g.steps()) > 1 || g.has("contains", "startsWith", "endsWith")
	return distinct(all)
}

func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil { // a declared value that is not finite
		return fmt.Sprint(value)
	}
	return string(text)
}
