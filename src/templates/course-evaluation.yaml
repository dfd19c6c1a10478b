name: Course evaluation
description: Help us to improve this course. It takes about four minutes, and we do not ask for your name.
pages:
  - key: course
    title: The course
    fields:
      - key: overall
        type: scale
        label: Overall, how would you rate the course?
        required: true
        min: 1
        max: 5
        minLabel: Very poor
        maxLabel: Very good
      # The best answer is the middle one, so this is a choice and not a scale to take the mean of.
      - key: pace
        type: select
        label: How was the pace for you?
        options:
          - { value: much_too_slow, label: Much too slow }
          - { value: too_slow, label: A little too slow }
          - { value: right, label: About right }
          - { value: too_fast, label: A little too fast }
          - { value: much_too_fast, label: Much too fast }
      - key: hard_topics
        type: text
        label: Which topics needed more time?
        when: pace in ['too_fast', 'much_too_fast']
  - key: teaching
    title: The teaching
    fields:
      # The rows ask about what a learner could see, and not about the teacher as a person.
      - key: practices
        type: matrix
        label: How often was each of these true?
        rows:
          - { value: aims, label: I knew what I was meant to learn }
          - { value: explanations, label: I could follow the explanations }
          - { value: questions, label: I had the chance to ask questions }
          - { value: feedback, label: I got feedback that I could use }
        columns:
          - { value: never, label: Never }
          - { value: rarely, label: Rarely }
          - { value: sometimes, label: Sometimes }
          - { value: often, label: Often }
          - { value: always, label: Always }
          - { value: not_applicable, label: Does not apply }
      - key: helped
        type: textarea
        label: What helped you most to learn?
      - key: change
        type: textarea
        label: What one change would have helped you to learn more?
thanks: Your answers will shape the next run of this course.

# Publishing and `askwell check` run these.
tests:
  - { name: A good pace needs no follow-up, answers: { pace: right }, hidden: [hard_topics] }
