# A panel sends people to /f/panel?pid=1042. Put its own addresses in the three redirects, which carry that id back.
name: Choosing a phone plan
description: A study of how people compare prices. It takes **about two minutes**.
agents: full
funnel: true
partials: true
resume: true
screenOut:
  - when: years < 18 or not has_phone
    redirect: /?panel=screened&pid={{ pid }}
quotas:
  - { key: under_40, when: years < 40, limit: 50 }
  - { key: from_40, when: years >= 40, limit: 50 }
pages:
  - key: about
    title: About you
    fields:
      - { key: pid, type: hidden, unique: true }
      - { key: framing, type: assign, options: [monthly, daily] }
      - { key: years, type: number, label: How old are you?, required: true, min: 0, max: 120, step: 1 }
      - { key: has_phone, type: boolean, label: Do you pay for a mobile phone?, required: true }

  - key: offer
    title: An offer
    fields:
      - { type: note, when: framing == 'monthly', text: "Calls and 20 GB of data, for €15 a month." }
      - { type: note, when: framing == 'daily', text: "Calls and 20 GB of data, for 50 cents a day." }
      - key: views
        type: group
        shuffle: true
        fields:
          - { key: fair, type: scale, label: How fair is the price?, required: true, min: 1, max: 5 }
          - { key: clear, type: scale, label: How clear is the offer?, required: true, min: 1, max: 5 }

  # These two come in either order.
  - key: calls
    title: Calls
    shuffle: true
    fields:
      - { key: calling, type: select, label: How often do you call?, required: true, options: [Daily, Weekly, Rarely] }
  - key: data
    title: Data
    shuffle: true
    fields:
      - { key: streaming, type: select, label: How often do you stream?, required: true, options: [Daily, Weekly, Rarely] }

thanks:
  - when: outcome() == 'over_quota'
    redirect: /?panel=full&pid={{ pid }}
  - redirect: /?panel=complete&pid={{ pid }}
