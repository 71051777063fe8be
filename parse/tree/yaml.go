package tree

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"caselint/model"
)

// MaxYAMLSize is the size in bytes of the largest YAML file that is read.
const MaxYAMLSize = 4 << 20

// maxAliasBytes bounds the text that aliases stand for, so that a small file cannot become a huge one.
const maxAliasBytes = MaxYAMLSize

// YAML reads one YAML document, with aliases and merge keys expanded. It reads on past a line that has an error.
// An empty document is a null.
func YAML(src *model.Source) (*model.Node, []model.Problem) {
	if len(src.Text) > MaxYAMLSize {
		message := fmt.Sprintf("the file is larger than the limit of %d MiB for YAML", MaxYAMLSize>>20)
		return nil, []model.Problem{syntaxProblem(model.Span{}, message, "split it into smaller files")}
	}
	// yaml.v3 has no limit of its own, so its values are counted beforehand by the signs that set them off.
	count := func(sign string) int { return strings.Count(src.Text, sign) }
	if limits := (builder{}); !limits.admit(count(",")+count("- ")+count("[")+count(":"), 0, 0) {
		return nil, limits.problems
	}
	documents, problems := decodeLeniently(src)
	if len(documents) == 0 {
		if len(problems) > 0 {
			return nil, problems
		}
		return &model.Node{}, nil
	}
	r := yamlReader{builder: builder{text: src.Text, problems: problems}, line: 1, column: 1, anchors: map[*yaml.Node]anchor{}}
	root := r.convert(documents[0], 0)
	if len(documents) > 1 {
		at := r.seek(documents[1])
		r.fail(model.SpanOf(at, at), "the file holds a second YAML document", "keep one document in each file")
	}
	if r.refused {
		return nil, r.problems
	}
	return &root, r.problems
}

// decodeYAML returns the first two documents that are not empty.
func decodeYAML(input io.Reader) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(input); len(documents) < 2; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) == 1 && document.Content[0].ShortTag() != "!!null" {
			documents = append(documents, document.Content[0])
		}
	}
	return documents, nil
}

// yamlReader adds to yaml.v3's nodes what they lack: offsets and ends.
type yamlReader struct {
	builder
	at, line, column int // a cursor, which only moves forward
	deepest          int
	aliasBytes       int
	anchors          map[*yaml.Node]anchor
}

// anchor is a value that aliases can name, with what each use of it counts against the limits.
type anchor struct {
	node                 model.Node
	nodes, height, bytes int
}

func (r *yamlReader) fail(span model.Span, message, help string) {
	r.problems = append(r.problems, syntaxProblem(span, message, help))
}

// seek moves the cursor to a node. It counts lines as YAML does, which knows more line breaks than editors do.
func (r *yamlReader) seek(n *yaml.Node) int {
	for r.at < len(r.text) && (r.line < n.Line || r.line == n.Line && r.column < n.Column) {
		char, size := utf8.DecodeRuneInString(r.text[r.at:])
		r.at += size
		r.column++
		if char == '\n' || char == '\u0085' || char == '\u2028' || char == '\u2029' || char == '\r' && !strings.HasPrefix(r.text[r.at:], "\n") {
			r.line, r.column = r.line+1, 1
		}
	}
	return r.at
}

func (r *yamlReader) convert(n *yaml.Node, depth int) model.Node {
	start := r.seek(n)
	nodesBefore, bytesBefore, deepestBefore := r.nodes, r.aliasBytes, r.deepest
	if !r.admit(1, depth, start) {
		return model.Node{}
	}
	r.deepest = depth
	if rest := r.text[start:]; strings.HasPrefix(rest, "!") && !strings.HasPrefix(rest, "!!") && (n.Kind == yaml.ScalarNode || n.Style&yaml.TaggedStyle != 0) {
		r.fail(model.SpanOf(start, start+1), "YAML reads a leading ! as a tag and drops it", "put the value in quotes")
	}
	var node model.Node
	switch n.Kind {
	case yaml.AliasNode:
		node = r.alias(n, start, depth)
	case yaml.ScalarNode:
		node = scalarValue(n)
		node.Span = scalarSpan(r.text, start, n)
	default:
		node = r.collection(n, start, depth)
	}
	if n.Anchor != "" {
		r.anchors[n] = anchor{node, r.nodes - nodesBefore, r.deepest - depth, int(node.Span.End-node.Span.Start) + r.aliasBytes - bytesBefore}
	}
	r.deepest = max(r.deepest, deepestBefore)
	return node
}

func (r *yamlReader) alias(n *yaml.Node, start, depth int) model.Node {
	span := model.SpanOf(start, min(start+1+len(n.Value), len(r.text)))
	target, finished := r.anchors[n.Alias]
	if !finished && n.Alias.Kind != yaml.ScalarNode {
		r.fail(span, fmt.Sprintf("the alias *%s stands inside the value that it names", n.Value), "write the value out")
	}
	r.deepest = depth + target.height
	r.aliasBytes += target.bytes
	if r.admit(target.nodes, r.deepest, start) && r.aliasBytes > maxAliasBytes {
		r.refused = true
		r.fail(span, fmt.Sprintf("aliases expand to more than the limit of %d MiB", maxAliasBytes>>20), "use fewer aliases")
	}
	target.node.Span = span
	return target.node
}

func (r *yamlReader) collection(n *yaml.Node, start, depth int) model.Node {
	start = afterProperties(r.text, start, n)
	node := model.Node{Kind: model.ArrayNode, Children: make([]model.Node, len(n.Content))}
	end := start
	for i, child := range n.Content {
		node.Children[i] = r.convert(child, depth+1)
		end = max(end, int(node.Children[i].Span.End))
	}
	opener := "["
	if n.Kind == yaml.MappingNode {
		opener = "{"
		node.Kind, node.Children = model.ObjectNode, r.members(n, node.Children)
	}
	if n.Style&yaml.FlowStyle != 0 && strings.HasPrefix(r.text[start:], opener) { // `[a: b]` holds a mapping with no braces
		end = flowEnd(r.text, max(end, start+1))
	}
	node.Span = model.SpanOf(start, end)
	return node
}

// members pairs a mapping's keys with their values, and adds those that merge keys bring.
func (r *yamlReader) members(n *yaml.Node, keysAndValues []model.Node) []model.Node {
	members := make([]model.Node, 0, len(keysAndValues)/2)
	var merged []model.Node
	for i := 0; i+1 < len(keysAndValues) && !r.refused; i += 2 {
		key, value := &keysAndValues[i], keysAndValues[i+1]
		switch {
		case n.Content[i].Tag == "!!merge" && value.Kind == model.ObjectNode:
			merged = append(merged, value)
		case n.Content[i].Tag == "!!merge" && value.Kind == model.ArrayNode:
			merged = append(merged, value.Children...)
		case key.Kind == model.ArrayNode || key.Kind == model.ObjectNode:
			r.fail(key.Span, "a key must be text, not a list or a mapping", "put it in quotes")
		default:
			value.Key, value.KeySpan = key.Text, key.Span
			if key.Kind == model.NullNode {
				value.Key = n.Content[i].Value
			}
			members = append(members, value)
		}
	}
	return r.merge(r.withoutDuplicates(members), merged)
}

func (r *yamlReader) merge(members, mappings []model.Node) []model.Node {
	if len(mappings) == 0 {
		return members
	}
	present := map[string]bool{}
	for i := range members {
		present[members[i].Key] = true
	}
	for i := range mappings {
		if mappings[i].Kind != model.ObjectNode {
			r.fail(mappings[i].Span, "only a mapping can be merged with <<", "name a mapping here")
		}
		for _, member := range mappings[i].Members() {
			if !present[member.Key] {
				present[member.Key] = true
				members = append(members, member)
			}
		}
	}
	return members
}

// scalarValue gives a scalar its JSON type. What JSON lacks, such as a date or an infinity, is a string.
func scalarValue(n *yaml.Node) model.Node {
	node := model.Node{Kind: model.StringNode, Text: n.Value}
	switch n.ShortTag() {
	case "!!null":
		return model.Node{}
	case "!!bool":
		node.Kind = model.BoolNode
		if strings.EqualFold(n.Value, "true") {
			node.Number = 1
		}
	case "!!int", "!!float":
		var number float64
		if n.Decode(&number) == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
			node.Kind, node.Number = model.NumberNode, number
		}
	}
	return node
}
