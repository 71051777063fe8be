// Command caselint lints, verifies and replays Maestro case plans and BPMN.
package main

func main() {}
