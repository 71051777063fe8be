package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"caselint/internal/term"
	"caselint/lint"
	"caselint/rules"
)

// These types are the part of SARIF 2.1.0 that caselint writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifRule struct {
		ID       string    `json:"id"`
		Short    sarifText `json:"shortDescription"`
		Full     sarifText `json:"fullDescription"`
		Help     sarifText `json:"help"`
		Defaults struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact sarifArtifact `json:"artifactLocation"`
			Region   sarifRegion   `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifCodeFlow struct {
		Threads []sarifThread `json:"threadFlows"`
	}
	sarifThread struct {
		Steps []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)

func writeSARIF(w io.Writer, r *lint.Report, o Options) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver, ruleIndex := sarifDriver{Name: "caselint", Version: o.Version, Rules: []sarifRule{}}, map[string]int{}
	for a := range annotations(r) {
		if _, listed := ruleIndex[a.Rule]; !listed {
			ruleIndex[a.Rule] = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRuleOf(a.Definition))
		}
		run.Results = append(run.Results, sarifResultOf(a, ruleIndex[a.Rule]))
	}
	invocation := sarifInvocation{Successful: len(r.Errors) == 0}
	for _, err := range r.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifMessage(err.Error())})
	}
	run.Tool.Driver, run.Invocations = driver, []sarifInvocation{invocation}
	return encodeJSON(w, sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0", Runs: []sarifRun{run},
	})
}

func sarifLevel(severity rules.Severity) string {
	return [...]string{rules.Off: "none", rules.Info: "note", rules.Warning: "warning", rules.Error: "error"}[severity]
}

// sarifMessage escapes the one markup of SARIF's plain text that users' names could form: [a link](target).
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{Text: text}
}

func sarifRuleOf(rule *rules.Rule) sarifRule {
	described := sarifRule{
		ID: rule.Name, Short: sarifText{Text: rule.Summary}, Full: sarifText{Text: rule.Why},
		Help: sarifText{Text: rule.Summary + "\n\n" + rule.Why},
	}
	if rule.Bad.Text != "" { // else it is a user's rule, whose words are not Markdown
		described.Help.Markdown = RuleMarkdown(rule)
	}
	described.Defaults.Level = sarifLevel(rule.Severity)
	return described
}

func sarifResultOf(a annotation, ruleIndex int) sarifResult {
	lines := []string{a.message}
	for _, assumption := range a.Assumes {
		lines = append(lines, "Assumes: "+term.Safe(assumption))
	}
	result := sarifResult{
		RuleID: a.Rule, RuleIndex: ruleIndex, Level: sarifLevel(a.Severity),
		Message:      sarifMessage(strings.Join(append(lines, "Help: "+term.Safe(a.Help)), "\n")),
		Locations:    []sarifLocation{a.sarifLocation(lint.Note{Place: a.Place})},
		Fingerprints: map[string]string{"caselint/v1": a.fingerprint},
	}
	for i, note := range a.Related {
		location := a.sarifLocation(note)
		location.ID = i + 1
		result.Related = append(result.Related, location)
	}
	if len(a.Story) > 0 {
		var thread sarifThread
		for _, step := range a.Story {
			if step.Line == 0 {
				step.Place = a.Place
			}
			thread.Steps = append(thread.Steps, sarifStep{a.sarifLocation(step)})
		}
		result.CodeFlows = []sarifCodeFlow{{Threads: []sarifThread{thread}}}
	}
	for _, fix := range a.Fixes {
		if !a.inArchive {
			result.Fixes = append(result.Fixes, sarifFixOf(fix, a.path))
		}
	}
	return result
}

func (a annotation) sarifLocation(note lint.Note) sarifLocation {
	location := sarifLocation{Message: sarifMessage(term.Safe(note.Message))}
	location.Physical.Artifact.URI, location.Physical.Region = uriOf(a.path), sarifRegionOf(a.place(note.Place))
	return location
}

func sarifRegionOf(p lint.Place) sarifRegion {
	return sarifRegion{p.Line, p.Column, p.EndLine, p.EndColumn}
}

func sarifFixOf(fix lint.Fix, path string) sarifFix {
	change := sarifChange{Artifact: sarifArtifact{uriOf(path)}}
	for _, edit := range fix.Edits {
		change.Replacements = append(change.Replacements, sarifReplacement{sarifRegionOf(edit.Place), sarifText{Text: edit.NewText}})
	}
	if fix.ChangesBehaviour {
		fix.Title += " (changes behaviour)"
	}
	return sarifFix{sarifMessage(term.Safe(fix.Title)), []sarifChange{change}}
}

// uriOf makes a URI reference of a path with forward slashes.
func uriOf(path string) string {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri.Scheme = "file"
		if !strings.HasPrefix(path, "/") { // a drive letter
			uri.Path = "/" + path
		}
	}
	return uri.String()
}
