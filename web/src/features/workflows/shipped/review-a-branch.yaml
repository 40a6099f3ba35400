name: Review a branch
description: Three reviews at once, one checked list, and fixes if you approve.
agent: ${{ inputs.agent }}

inputs:
  base:
    description: The branch to compare with
    default: main
  fix:
    type: boolean
    description: Offer to fix what is found
    default: true
  agent:
    type: agent

steps:
  - id: correctness
    title: Look for bugs
    prompt: |
      Read how this folder differs from ${{ inputs.base }}, and change no files.
      List wrong results, unhandled failures and races, each with its file and line.

  - id: security
    title: Look for weaknesses
    prompt: |
      Read how this folder differs from ${{ inputs.base }}, and change no files.
      List unchecked input, missing access checks and exposed secrets, each with
      its file and line.

  - id: coverage
    title: Look for missing tests
    prompt: |
      Read how this folder differs from ${{ inputs.base }}, and change no files.
      List the changed behaviour that no test would notice breaking.

  - id: findings
    title: Check and rank them
    needs: [correctness, security, coverage]
    prompt: |
      Check each of these findings against the code, and change no files. Drop the
      mistaken and the repeated. Answer with one numbered list, the worst first.

      ${{ steps.correctness.output }}

      ${{ steps.security.output }}

      ${{ steps.coverage.output }}

  # What you write when you approve becomes this step's output.
  - id: choose
    title: Choose what to fix
    needs: [findings]
    if: inputs.fix
    approval: |
      Fix these? Name any that should be left alone.

      ${{ steps.findings.output }}

  - id: fix
    title: Fix them
    needs: [choose]
    prompt: |
      I have read and approved the findings below. Fix them, and run the tests.
      Do not commit or push.

      ${{ steps.findings.output }}

      My remarks on them, if any: ${{ steps.choose.output }}
