- id: hookhost
  name: hookhost
  description: Judge the staged change with the policies in plugins.lock. It needs hookhost on the PATH.
  language: system
  entry: >-
    bash -o pipefail -c 'git diff --cached --no-color --no-ext-diff --no-textconv --submodule=short
    --src-prefix=a/ --dst-prefix=b/ | hookhost check --diff "$@"' hookhost
  args: [--enforce, block]
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
