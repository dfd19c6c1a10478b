name: { en: Book a cabin, ar: احجز كوخًا }
description:
  en: Wood stoves, dark skies and no neighbours. See your price as you choose, and **pay when you arrive**.
  ar: موقد حطب وسماء مرصّعة بالنجوم بلا جيران. شاهد السعر وأنت تختار، و**ادفع عند الوصول**.
locales: [en, ar]
accent: '#1f6b52'
logo: { image: cabin/logo.svg, alt: { en: Pinewood Cabins, ar: أكواخ الصنوبر } }
cover: cabin/cover.svg
agents: full
review: true
replyTo: email
messages:
  submit: { en: Book the cabin, ar: احجز الكوخ }

pages:
  - key: stay
    title: { en: Your stay, ar: إقامتك }
    fields:
      - key: cabin
        type: select
        label: { en: Which cabin would you like?, ar: أي كوخ تفضّل؟ }
        required: true
        options:
          - value: aframe
            label: { en: 'A-frame, €89.90 a night', ar: 'الكوخ المثلّث، 89.90 يورو لليلة' }
            image: cabin/a-frame.svg
          - value: lake
            label: { en: 'Lake house, €124.35 a night', ar: 'بيت البحيرة، 124.35 يورو لليلة' }
            image: cabin/lake-house.svg
          - value: tree
            label: { en: 'Treehouse, €149.95 a night', ar: 'بيت الشجرة، 149.95 يورو لليلة' }
            image: cabin/treehouse.svg
      - { key: arrive, type: date, label: { en: Arrival, ar: تاريخ الوصول }, required: true }
      - { key: leave, type: date, label: { en: Departure, ar: تاريخ المغادرة }, required: true }
      - key: warmth
        type: scale
        display: slider
        label: { en: How warm shall we make it?, ar: ما درجة الحرارة التي تفضّلها؟ }
        hint: { en: In °C. We light the stove before you come., ar: بالدرجات المئوية. نشعل الموقد قبل وصولك. }
        min: 16
        max: 24
        minLabel: { en: Fresh, ar: منعش }
        maxLabel: { en: Toasty, ar: دافئ }
      - key: nights
        type: calculated
        label: { en: Nights, ar: عدد الليالي }
        value: if(leave > arrive, days(arrive, leave))
      - key: price
        type: calculated
        label: { en: Your price, ar: السعر }
        hint: { en: A week or more costs 10% less., ar: خصم 10٪ على الإقامة أسبوعًا أو أكثر. }
        value: >-
          round(nights * lookup(cabin, ['aframe', 'lake', 'tree'], [89.90, 124.35, 149.95])
          * if(nights >= 7, 0.9, 1), 2)
        format: { currency: EUR }

  - key: journey
    title: { en: Getting here, ar: الوصول إلينا }
    fields:
      # One file feeds both lists, and the line narrows the stations.
      - key: line
        type: select
        label: { en: Which railway line will you take?, ar: أي خط قطار ستستقلّ؟ }
        hint:
          en: We meet you at any station, free of charge. Leave this empty if you drive.
          ar: نستقبلك في أي محطة مجانًا. اترك الحقل فارغًا إن كنت ستأتي بسيارتك.
        optionsFrom: { file: cabin/stations.csv, value: line, label: { en: line_en, ar: line_ar } }
      - key: station
        type: select
        label: { en: Where shall we meet you?, ar: في أي محطة نستقبلك؟ }
        when: answered(line)
        required: true
        optionsFrom:
          file: cabin/stations.csv
          value: code
          label: { en: station_en, ar: station_ar }
          match: { line: line }
      - key: start
        type: location
        label: { en: Where do you set out from?, ar: من أين ستنطلق؟ }
        hint: { en: We send directions for the whole way., ar: نرسل إليك إرشادات الطريق كاملة. }

  - key: plans
    title: { en: Your plans, ar: خططك }
    fields:
      - key: outings
        type: matrix
        display: grid
        label: { en: What would you like to do?, ar: ماذا تودّ أن تفعل؟ }
        rows:
          - { value: canoe, label: { en: Canoeing, ar: التجديف } }
          - { value: sauna, label: { en: The sauna, ar: الساونا } }
          - { value: stars, label: { en: Stargazing, ar: رصد النجوم } }
        columns:
          - { value: skip, label: { en: Not for me, ar: لا يناسبني } }
          - { value: maybe, label: { en: Maybe, ar: ربما } }
          - { value: keen, label: { en: Count me in, ar: بالتأكيد } }
      - key: basket
        type: multiselect
        display: search
        label: { en: What goes in your welcome basket?, ar: ماذا نضع في سلّة الترحيب؟ }
        hint: { en: 'Up to four things, such as honey or coffee.', ar: أربعة أصناف على الأكثر، كالعسل أو القهوة. }
        max: 4
        options:
          - { value: apples, label: { en: Apples, ar: تفاح } }
          - { value: jam, label: { en: Blueberry jam, ar: مربّى التوت } }
          - { value: butter, label: { en: Butter, ar: زبدة } }
          - { value: cheese, label: { en: Cheese, ar: جبن } }
          - { value: buns, label: { en: Cinnamon buns, ar: لفائف القرفة } }
          - { value: coffee, label: { en: Coffee, ar: قهوة } }
          - { value: dates, label: { en: Dates, ar: تمر } }
          - { value: eggs, label: { en: Eggs, ar: بيض } }
          - { value: honey, label: { en: Honey, ar: عسل } }
          - { value: tea, label: { en: Mint tea, ar: شاي بالنعناع } }
          - { value: bread, label: { en: Rye bread, ar: خبز الجاودار } }
          - { value: trout, label: { en: Smoked trout, ar: سمك مدخّن } }
      - key: ease
        type: scale
        display: stars
        label: { en: How easy was it to plan your stay?, ar: ما مدى سهولة التخطيط لإقامتك؟ }
        minLabel: { en: Hard, ar: صعب }
        maxLabel: { en: Easy, ar: سهل }

  - key: guest
    title: { en: About you, ar: بياناتك }
    fields:
      - { key: name, type: text, label: { en: Your name, ar: اسمك }, required: true, autocomplete: name }
      - key: email
        type: email
        label: { en: Your email address, ar: بريدك الإلكتروني }
        required: true
        autocomplete: email
      - key: sign
        type: signature
        label: { en: Your signature, ar: توقيعك }
        hint:
          en: You agree to pay {{ price }} when you arrive, and to light no fire outdoors.
          ar: توافق على دفع {{ price }} عند الوصول، وعلى عدم إشعال النار في الخارج.
        required: true

checks:
  - assert: leave > arrive
    message: { en: Departure must be after arrival., ar: يجب أن تكون المغادرة بعد الوصول. }

thanks:
  en: See you on {{ arrive }}, {{ name }}. Your stay comes to **{{ price }}**.
  ar: نراك في {{ arrive }} يا {{ name }}. تكلفة إقامتك **{{ price }}**.
receipt:
  to: email
  subject: { en: Your cabin is booked, ar: تم حجز كوخك }
  text:
    en: Your cabin is ready from 15:00 on {{ arrive }}. Please pay **{{ price }}** when you arrive.
    ar: كوخك جاهز من الساعة 15:00 يوم {{ arrive }}. يُرجى دفع **{{ price }}** عند الوصول.

# `npx askwell check` runs these.
tests:
  - name: Three nights are priced to the cent
    answers: { cabin: aframe, arrive: 2031-05-30, leave: 2031-06-02, name: Sam, email: sam@example.org, sign: Sam }
    stored: { nights: 3, price: 269.7 }
    ending: €269.70
  - name: A week costs 10% less, and half a cent rounds up
    answers: { cabin: lake, arrive: 2032-02-25, leave: 2032-03-03, name: Sam, email: sam@example.org, sign: Sam }
    stored: { nights: 7, price: 783.41 }
    receipt: €783.41
  - name: Departure is after arrival
    answers: { cabin: tree, arrive: 2031-06-02, leave: 2031-06-02, name: Sam, email: sam@example.org, sign: Sam }
    errors: [leave]
  - name: Someone who drives is asked for no station
    answers: {}
    hidden: [station]
  - name: A station keeps its leading zero
    answers: { line: '02', station: Heron Bay }
    shown: [station]
    stored: { line: '02', station: '0203' }
  - name: The station is on the chosen line, and the booking is signed
    answers: { cabin: tree, arrive: 2031-06-02, leave: 2031-06-04, line: '01', station: '0203', name: Sam, email: sam@example.org }
    errors: { station: option, sign: required }
