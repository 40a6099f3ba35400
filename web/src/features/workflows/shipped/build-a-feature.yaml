name: Build a feature
description: Plan, approve, implement, test, review.
agent: ${{ inputs.agent }}

inputs:
  goal:
    description: What should be built
  agent:
    type: agent

steps:
  - id: plan
    title: Write a plan
    prompt: |
      Plan this work, and change no files yet:

      ${{ inputs.goal }}

      Read the code that it touches. Answer with a short numbered plan that names
      the files to change, the tests to add and anything that is unclear.

  # What you write when you approve becomes this step's output.
  - id: approve
    title: Approve the plan
    needs: [plan]
    approval: |
      Shall this plan be carried out?

      ${{ steps.plan.output }}

  - id: implement
    title: Carry it out
    needs: [approve]
    prompt: |
      The goal: ${{ inputs.goal }}

      I have read and approved the plan below. Carry out this plan, with tests.
      Do not commit or push.

      ${{ steps.plan.output }}

      My remarks on it, if any: ${{ steps.approve.output }}

  # Put your project's own test command here, and in retest.
  - id: test
    needs: [implement]
    allowFailure: true
    run: [npm, test]

  - id: repair
    title: Repair what failed
    needs: [test]
    if: steps.test.status == 'failed'
    prompt: |
      The tests fail after the work on this goal: ${{ inputs.goal }}

      Find the cause and repair it. Do not weaken or delete a test to make it pass.

      ${{ steps.test.error }}

  # A step is skipped when all the steps that it needs were.
  - id: retest
    needs: [repair]
    run: [npm, test]

  - id: review
    title: Review the change
    needs: [test, retest]
    prompt: |
      Review the work that was just done in this folder, and change no files.

      The goal: ${{ inputs.goal }}
      Its author's account: ${{ steps.implement.output }}

      List the faults that you can show, the worst first, each with its file and
      line. End by saying whether you would merge it.
