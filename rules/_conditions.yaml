# Conditions that several rules share. Any rule, yours too, can use one with `is: NAME`.
version: 1

names-processing:
  phrase:
    - (collect*|processing|processed|share|shared|sharing|disclos*|transfer*|storing|stored|storage)
    - (track*|monitor*|recording|recorded|profiling|marketing|advertis*|promotional|newsletter*)
    - (process|store|record|retain|retention|sell|handling|handle) ... (data|information)
    - (use|uses|using) (of)? (your|such|this|that|the|any|all|their)? (personal*)? (identifiable)? (data|information)
    - (data|information) ... (being|be) (used|handled|sent)
    - (cookies|pixels|beacons) !(policy|notice|statement)
    - (receive|receiving|send|sending) ... (emails|e-mails|messages|calls|offers|communications)

marketing-or-tracking:
  phrase:
    - (marketing|advertis*|ads|adverts|promotion*|newsletter*|offers|track*|profiling|analytics)
    - (cookies|pixels|beacons) !(policy|notice|statement)

# The privacy notice is made part of the terms, and nobody is said to consent to it.
only-incorporates:
  phrase:
    - (incorporat*|part of|integral|supplement*|comprise*|consist*|constitute|includes|including|include)
    - (together with|along with|subject to|governed by|made up of|collectively)
  not:
    - phrase:
        - (consent*|authoris*|authoriz*|permission)
        - (you|user|users|customer|member) (hereby|also|expressly|are|re|have|must|further)? (agree*|accept*) !(that)
        - (and|to) (agree|agrees|agreeing|accept|accepts) !(that)
        - (your|indicat*|signif*|constitut*) ... acceptance
        - by (accepting|agreeing)
        - your agreement to
        - (agreed|agree) to be bound
        - agree* that ... (may|can|will) (collect|use|share|disclose|process|transfer|store)

# The reader is said to have consented, in a way that is not valid.
claims-consent:
  any:
    - label: [implied, default_on, blanket]
    - label: bundled
      not:
        is: only-incorporates

# Some processing rests on consent. "Not without your consent" is only a promise, and does not count.
relies-on-consent:
  any:
    - is: claims-consent
    - label: relies
      phrase:
        - (consent*|permission*|opt in|opts in|opted in|opting in|authorisation|authorization|6 1 a)
        - (if|when|where|once|after) you (have)? (expressly|explicitly)? (agree*|tick*|say yes)
        - with your (prior|express|explicit)? (agreement|approval)
      not:
        - role: heading
        - phrase: (without|unless|except|absent) ... (consent*|permission|authoris*|authoriz*|agree*|approval|opt in)
          all:
            - phrase: (not|never|no|nor|won't|don't|doesn't|cannot|none)
        - phrase:
            - (parent*|guardian*) (s)? (consent|permission)
            - (if|should) we (ever)? (need|want|wish|intend|plan|decide|change|make)
            - (ask*|seek*|obtain*|get|request*) ... (consent|permission) ... (additional|new|different|other|another) (use|uses|purpose*)
            - (additional|new|different|other|another) (use|uses|purpose*) ... (ask*|seek*|obtain*|get|request*) ... (consent|permission)

# The reader is told that consent can be withdrawn. Sentences that only presuppose it do not tell.
can-withdraw:
  any:
    - label: withdraw
      not:
        - role: heading
        - phrase:
            - (not affect*|without affecting|no effect on|remains lawful|stays lawful|unaffected)
            - (until|if|when|once|after) (you|the user)? (have)? (withdraw*|revoke*)
          not:
            phrase: (may|can|right|free|entitled|able|possible|wish|want|like|choose|please|contact|click*)
    - phrase:
        - (you|user|users|subject|subjects) ... (may|can|right|free|entitled|option) ... (withdraw*|revoke|retract|rescind|take back) ... (consent*|permission*|authorisation|authorization)
        - right (to|of) (withdraw*|revoke|revocation) ... consent*
        - consent* ... (may|can) ... (be|you) (withdrawn|revoked)
        - consent* ... (may|can) (always|also)? (withdraw|revoke|take) (it|this|that|them)
        - (withdraw|revoke) (it|this|that|them)? (at any time|anytime|whenever)
        - (withdraw|revoke) ... (consent*|permission*) ... (at any time|anytime|whenever)
        - change your mind ... (at any time|anytime|whenever)
        - (change|manage|update|modify|adjust) (your)? consent* ... (at any time|anytime|whenever)
      not:
        - role: heading
        - label: barrier
        - phrase: (cannot|can't|can not|may not|no right to) (be)? (withdraw*|revoke*)
    - heading: (withdraw*|revok*|revocation) ... consent*
      phrase: (at any time|anytime|whenever)

about-cookies:
  phrase: (cookie*|pixel*|beacon*|tracker*|tracking|sdk*|analytics|similar technologies|local storage)

# The site has its own control for cookies, as opposed to the browser's.
cookie-tool:
  phrase:
    - (cookie|cookies|consent|tracking) (consent)? (settings|preference*|banner|manager|management|tool|panel|centre|center|choices|pop-up|popup|bar|dashboard|control*)
    - (manage|customise|customize) (your|my)? (eu)? consent
    - (link|button) (to)? manage cookies
    - (preference|preferences) (centre|center|manager|tool)
    - (onetrust|cookiebot|usercentrics|didomi|trustarc)
  not:
    phrase: browser*
