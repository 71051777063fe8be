// Package load reads a model for the commands that run it, with the settings of its config.
package load

import (
	"context"
	"fmt"
	"slices"

	"caselint/analyze"
	"caselint/internal/config"
	"caselint/model"
	"caselint/runtime"
	"caselint/scenario"
)

// Precedences lists the values of --error-precedence.
func Precedences() []string {
	return []string{string(runtime.Innermost), string(runtime.SubprocessFirst)}
}

// Loader holds the flags that bear on how a model runs. The zero value follows each model's config.
type Loader struct {
	Configs         config.Finder
	ErrorPrecedence string
	// Called names BPMN files that define called processes. They come before those beside the model.
	Called []string
}

// Model reads and compiles a model. Cancelling the context ends any verification of it.
func (l *Loader) Model(ctx context.Context, path string) (*scenario.Model, error) {
	settings, err := l.Configs.For(path)
	if err != nil {
		return nil, err
	}
	options := analyze.Options{Values: settings.Values, MaxStates: settings.MaxStates, NoReduce: settings.NoReduce, Cancel: ctx.Done()}
	options.Runtime.ErrorPrecedence = settings.ErrorPrecedence
	if l.ErrorPrecedence != "" {
		if !slices.Contains(Precedences(), l.ErrorPrecedence) {
			return nil, fmt.Errorf("--error-precedence must be %s or %s, not %q", runtime.Innermost, runtime.SubprocessFirst, l.ErrorPrecedence)
		}
		options.Runtime.ErrorPrecedence = runtime.ErrorPrecedence(l.ErrorPrecedence)
	}
	definers := map[string]*model.Definitions{}
	for _, file := range l.Called {
		called, err := scenario.Load(file, options)
		if err != nil {
			return nil, err
		}
		if called.BPMN == nil {
			return nil, fmt.Errorf("--called takes BPMN files, and %s is a case plan", file)
		}
		for _, process := range called.BPMN.Processes {
			definers[process.ID] = called.BPMN
		}
	}
	options.Runtime.FindProcess = func(id string) *model.Definitions { return definers[id] }
	return scenario.Load(path, options)
}
