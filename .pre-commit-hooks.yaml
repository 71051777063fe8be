- id: caselint
  name: caselint lint
  description: Lint and verify case plans and BPMN.
  language: golang
  entry: caselint lint
  files: &models (?i)((^|/)caseplan\.(json|case)|\.case\.ya?ml|\.bpmn|\.bpmn20\.xml)$
  require_serial: true # caselint works in parallel itself

- id: caselint-system
  name: caselint lint
  description: Lint and verify case plans and BPMN, with the caselint on the PATH.
  language: system
  entry: caselint lint
  files: *models
  require_serial: true

- id: caselint-test
  name: caselint test
  description: Run every scenario.
  language: golang
  entry: caselint test
  files: (?i)((^|/)caseplan\.(json|case)|\.case\.ya?ml|\.bpmn|\.bpmn20\.xml|\.scenario\.(json|ya?ml))$
  pass_filenames: false
