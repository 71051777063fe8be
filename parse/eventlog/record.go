package eventlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"caselint/model"
	"caselint/parse/tree"
)

// recordParser reads the JSON of one event after another. Unlike package tree it finds no
// spans and reuses its memory, which a log of millions of lines needs.
type recordParser struct {
	buffer bytes.Buffer
	json   jsontext.Decoder
	text   string
	root   model.Node
}

// parse returns a node that is valid until the next call.
func (p *recordParser) parse(record []byte) (*model.Node, error) {
	p.buffer = *bytes.NewBuffer(record)
	p.json.Reset(&p.buffer)
	p.text = string(record)
	node := &p.root
	node.Children = node.Children[:0]
	err := p.value(node, 0)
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

// value reads into a node, whose list of children it may use again.
func (p *recordParser) value(node *model.Node, depth int) error {
	kind := p.json.PeekKind()
	if kind != '{' && kind != '[' {
		return p.scalar(node, depth)
	}
	if depth > tree.MaxDepth {
		return fmt.Errorf("values are nested deeper than the limit of %d levels", tree.MaxDepth)
	}
	if node.Kind = model.ArrayNode; kind == '{' {
		node.Kind = model.ObjectNode
	}
	_, err := p.json.ReadToken()
	for err == nil {
		if next := p.json.PeekKind(); next == '}' || next == ']' || next == 0 {
			_, err = p.json.ReadToken()
			break
		}
		node.Children = slices.Grow(node.Children, 1)[:len(node.Children)+1]
		child := &node.Children[len(node.Children)-1]
		if kind == '{' {
			err = p.scalar(child, depth+1)
			child.Key = child.Text
		} else {
			child.Key = ""
		}
		if child.Text, child.Number, child.Children = "", 0, child.Children[:0]; err == nil {
			err = p.value(child, depth+1)
		}
	}
	return err
}

func (p *recordParser) scalar(node *model.Node, depth int) error {
	raw, err := p.json.ReadValue()
	if err != nil {
		return err
	}
	end := int(p.json.InputOffset())
	node.Text = p.text[end-len(raw) : end]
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
		node.Kind, node.Text = model.NullNode, ""
	case 't':
		node.Kind, node.Number = model.BoolNode, 1
	case 'f':
		node.Kind = model.BoolNode
	default:
		node.Kind = model.NumberNode
		if node.Number, err = strconv.ParseFloat(node.Text, 64); err != nil {
			return fmt.Errorf("the number %.40s is out of range", node.Text)
		}
	}
	return nil
}
