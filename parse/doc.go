// Package parse turns the bytes of a model file into a [model.Document].
package parse
