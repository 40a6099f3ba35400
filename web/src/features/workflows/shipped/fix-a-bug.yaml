name: Fix a bug
description: Prove the bug with a failing test, fix it, and see the test pass.
agent: ${{ inputs.agent }}

inputs:
  bug:
    description: What goes wrong, and how to see it
  agent:
    type: agent

steps:
  # Put your project's own test command here, and in prove and verify.
  # If the tests fail already, a new failure would prove nothing.
  - id: baseline
    run: [npm, test]

  - id: reproduce
    title: Write a failing test
    needs: [baseline]
    prompt: |
      Add the smallest test that fails because of this bug. Do not fix the bug.

      ${{ inputs.bug }}

  - id: prove
    needs: [reproduce]
    allowFailure: true
    run: [npm, test]

  - id: fix
    title: Fix the cause
    needs: [prove]
    if: steps.prove.status == 'failed'
    retries: 1
    prompt: |
      A new test shows this bug: ${{ inputs.bug }}

      ${{ steps.prove.error }}

      Fix the cause, and leave the test as it is. Do not commit or push.

  - id: verify
    needs: [fix]
    run: [npm, test]

  - id: unproven
    title: The bug did not show
    needs: [prove]
    if: steps.prove.status == 'completed'
    approval: |
      The new test passes, so nothing was fixed. Keep the test all the same?

      ${{ steps.reproduce.output }}
