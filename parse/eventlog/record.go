package eventlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"caselint/model"
	"caselint/parse/tree"
)

// recordParser reads the JSON of one event after another. Unlike package tree it finds no
// spans and reuses its memory, which a log of millions of lines needs.
type recordParser struct {
	buffer  bytes.Buffer
	json    jsontext.Decoder
	text    string
	members []model.Node
}

// parse returns a node that is valid until the next call.
func (p *recordParser) parse(record []byte) (model.Node, error) {
	p.buffer = *bytes.NewBuffer(record)
	p.json.Reset(&p.buffer)
	p.text = string(record)
	node, err := p.value(p.members[:0], 0)
	p.members = node.Children
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return node, errors.New("the event is cut off in the middle")
	case errors.Is(err, jsontext.ErrDuplicateName) && errors.As(err, &syntax):
		return node, fmt.Errorf("the key %.40q is given twice", syntax.JSONPointer.LastToken())
	case errors.As(err, &syntax):
		return node, fmt.Errorf("this is not JSON: %w", syntax.Err)
	case err == nil && strings.Trim(p.text[p.json.InputOffset():], " \t\r,") != "":
		return node, errors.New("more text follows the event; put each event on a line of its own")
	}
	return node, err
}

func (p *recordParser) value(children []model.Node, depth int) (model.Node, error) {
	kind := p.json.PeekKind()
	if kind != '{' && kind != '[' {
		return p.scalar(depth)
	}
	if depth > tree.MaxDepth {
		return model.Node{}, fmt.Errorf("values are nested deeper than the limit of %d levels", tree.MaxDepth)
	}
	node := model.Node{Kind: model.ArrayNode, Children: children}
	if kind == '{' {
		node.Kind = model.ObjectNode
	}
	_, err := p.json.ReadToken()
	for err == nil {
		if next := p.json.PeekKind(); next == '}' || next == ']' || next == 0 {
			_, err = p.json.ReadToken()
			break
		}
		var key, child model.Node
		if kind == '{' {
			key, err = p.scalar(depth + 1)
		}
		if err == nil {
			child, err = p.value(nil, depth+1)
			child.Key = key.Text
			node.Children = append(node.Children, child)
		}
	}
	return node, err
}

func (p *recordParser) scalar(depth int) (model.Node, error) {
	raw, err := p.json.ReadValue()
	if err != nil {
		return model.Node{}, err
	}
	end := int(p.json.InputOffset())
	node := model.Node{Text: p.text[end-len(raw) : end]}
	switch raw[0] {
	case '"':
		node.Kind, node.Text = model.StringNode, node.Text[1:len(raw)-1]
		if strings.IndexByte(node.Text, '\\') >= 0 {
			unquoted, _ := jsontext.AppendUnquote(nil, raw) // the decoder has checked it
			node.Text = string(unquoted)
		} else if depth > 1 {
			node.Text = strings.Clone(node.Text) // an instance may keep it, and must not keep the whole line
		}
	case 'n':
		node.Text = ""
	case 't':
		node.Kind, node.Number = model.BoolNode, 1
	case 'f':
		node.Kind = model.BoolNode
	default:
		node.Kind = model.NumberNode
		if node.Number, err = strconv.ParseFloat(node.Text, 64); err != nil {
			return node, fmt.Errorf("the number %.40s is out of range", node.Text)
		}
	}
	return node, nil
}
