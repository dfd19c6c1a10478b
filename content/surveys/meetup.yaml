name: How was the meetup?
description: Two minutes, **no account** needed. Your answers help us plan the next one.
fields:
  - { key: overall, type: satisfaction, label: How satisfied were you with the evening?, required: true, display: emoji }
  - key: talks
    type: scale
    label: How technical were the talks?
    min: 1
    max: 7
    minLabel: Too light
    maxLabel: Too deep
  - key: role
    type: select
    label: Which describes you best?
    required: true
    options: [Student, { value: staff, label: Employed }, { value: own, label: Self-employed }, Retired]
  - key: topics
    type: multiselect
    label: What should the next meetup cover?
    hint: Choose up to three.
    max: 3
    options: [Accessibility, Performance, Testing, Databases, Design systems, Careers]
  - { key: travel, type: number, label: How many minutes did you travel?, min: 0, max: 600, step: 1 }
  - { key: again, type: boolean, label: Would you come again?, required: true }
  - { key: comments, type: textarea, label: What should we change?, maxLength: 2000 }
thanks: See you in autumn.
