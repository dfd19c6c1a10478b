name: { en: How you get around, pt: Como você se desloca, ar: كيف تتنقّل }
description:
  en: A study of everyday travel. It takes **about three minutes**, and we do not ask for your name.
  pt: Um estudo sobre deslocamentos do dia a dia. Leva **cerca de três minutos**, e não pedimos o seu nome.
  ar: دراسة عن التنقّل اليومي. تستغرق **نحو ثلاث دقائق**، ولن نسألك عن اسمك.
locales: [en, pt, ar]
pages:
  - key: screening
    title: { en: Before we start, pt: Antes de começar, ar: قبل أن نبدأ }
    fields:
      - key: consent
        type: consent
        label:
          en: I am 18 or older, and agree that my answers are used for research
          pt: Tenho 18 anos ou mais e concordo com o uso das minhas respostas em pesquisa
          ar: عمري 18 عامًا أو أكثر، وأوافق على استخدام إجاباتي لأغراض البحث
        required: true
      - key: commutes
        type: boolean
        label:
          en: Do you travel to work or study at least once a week?
          pt: Você se desloca para trabalhar ou estudar pelo menos uma vez por semana?
          ar: هل تذهب إلى مكان العمل أو الدراسة مرة في الأسبوع على الأقل؟
        required: true
      - { key: participant, type: hidden } # /f/study?participant=1042

  # Skipped by those who do not commute.
  - key: journey
    title: { en: Your journey, pt: O seu trajeto, ar: رحلتك }
    when: commutes
    fields:
      - key: mode
        type: select
        label:
          en: How do you travel most of the way?
          pt: Como você faz a maior parte do trajeto?
          ar: كيف تقطع معظم الطريق؟
        required: true
        shuffle: true
        options:
          - { value: walk, label: { en: On foot, pt: A pé, ar: سيرًا على الأقدام } }
          - { value: bicycle, label: { en: By bicycle, pt: De bicicleta, ar: بالدراجة } }
          - { value: transit, label: { en: By bus or train, pt: De ônibus ou trem, ar: بالحافلة أو القطار } }
          - { value: car, label: { en: By car, pt: De carro, ar: بالسيارة } }
          - { value: varies, label: { en: It varies, pt: Depende do dia, ar: يختلف من يوم لآخر }, pinned: true }
        other: true
      - key: distance
        type: number
        label:
          en: How many kilometres is it, one way?
          pt: Quantos quilômetros tem o trajeto de ida?
          ar: كم كيلومترًا تبلغ مسافة الذهاب؟
        hint: { en: "For example, 2.5", pt: "Por exemplo, 2,5", ar: مثلًا ٢٫٥ }
        required: true
        min: 0
        max: 500
      - key: days
        type: number
        label: { en: On how many days a week?, pt: Em quantos dias por semana?, ar: كم يومًا في الأسبوع؟ }
        required: true
        min: 1
        max: 7
        step: 1
      - { key: weekly_km, type: calculated, value: round(distance * 2 * days), display: hidden }

  - key: views
    title: { en: Where you live, pt: Onde você mora, ar: حيث تسكن }
    fields:
      - key: ratings
        type: matrix
        label:
          en: How good are these in your area?
          pt: Como você avalia estes itens na sua região?
          ar: ما تقييمك لما يلي في منطقتك؟
        required: true
        shuffle: true
        rows:
          - { value: pavements, label: { en: Pavements, pt: Calçadas, ar: الأرصفة } }
          - { value: cycle_lanes, label: { en: Cycle lanes, pt: Ciclovias, ar: مسارات الدراجات } }
          - { value: transit, label: { en: Public transport, pt: Transporte público, ar: النقل العام } }
        columns:
          - { value: poor, label: { en: Poor, pt: Ruim, ar: ضعيف } }
          - { value: fair, label: { en: Fair, pt: Regular, ar: مقبول } }
          - { value: good, label: { en: Good, pt: Bom, ar: جيد } }
          - { value: unknown, label: { en: I don’t know, pt: Não sei, ar: لا أعرف } }
      - key: priorities
        type: ranking
        label:
          en: What matters most when you travel?
          pt: O que mais importa quando você se desloca?
          ar: ما الأهم لك عند التنقّل؟
        hint:
          en: Choose your top three, the most important first.
          pt: Escolha os três principais, começando pelo mais importante.
          ar: اختر أهم ثلاثة أمور، بدءًا بالأهم.
        max: 3
        shuffle: true
        options:
          - { value: cost, label: { en: Cost, pt: Custo, ar: التكلفة } }
          - { value: speed, label: { en: Speed, pt: Rapidez, ar: السرعة } }
          - { value: safety, label: { en: Safety, pt: Segurança, ar: الأمان } }
          - { value: comfort, label: { en: Comfort, pt: Conforto, ar: الراحة } }
          - { value: environment, label: { en: The environment, pt: Meio ambiente, ar: البيئة } }

  - key: about
    title: { en: About you, pt: Sobre você, ar: معلومات عنك }
    fields:
      - key: years
        type: number
        label: { en: How old are you?, pt: Qual é a sua idade?, ar: كم عمرك؟ }
        min: 18
        max: 120
        step: 1
      - key: email
        type: email
        label:
          en: Your email address, if you would like the results
          pt: O seu e-mail, se quiser receber os resultados
          ar: بريدك الإلكتروني، إن أردت الاطلاع على النتائج
        autocomplete: email

thanks:
  - when: commutes
    text:
      en: You travel about **{{ weekly_km }} km** a week to work or study. Your answers are now part of the study.
      pt: Você percorre cerca de **{{ weekly_km }} km** por semana para trabalhar ou estudar. As suas respostas já fazem parte do estudo.
      ar: تقطع نحو **{{ weekly_km }} كم** أسبوعيًا للعمل أو الدراسة. أصبحت إجاباتك جزءًا من الدراسة.
  - text:
      en: Your answers are now part of the study.
      pt: As suas respostas já fazem parte do estudo.
      ar: أصبحت إجاباتك جزءًا من الدراسة.
