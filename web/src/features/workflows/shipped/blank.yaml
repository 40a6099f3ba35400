name: New workflow
agent: ${{ inputs.agent }}

inputs:
  agent:
    type: agent

steps:
  - id: start
    prompt: Describe this project in a few lines.
