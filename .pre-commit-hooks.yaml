- id: judge
  name: judge
  description: Check that each changed submission gets the verdict expected of it
  entry: judge run
  language: python
  files: ^submissions/.*\.(py|java|[cm]?js|c|cc|cpp|rs)$
  require_serial: true
