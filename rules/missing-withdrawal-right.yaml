version: 1
severity: error
kinds: [privacy, cookies]
requirement: withdrawable
articles: ["7(3)", "13(2)(c)"]
message: Consent is relied on, but the right to withdraw it was not found in this document.
why: >
  People must be told before they consent that they can withdraw at any time. Without that the
  consent is not informed. A right to object or to erasure is a different right.
advice: State the right to withdraw, and how to use it, wherever you rely on consent.
wording: >
  You can withdraw your consent at any time in [settings] or by writing to [email address]. This
  does not affect the lawfulness of what we did before.
sources:
  - GDPR, Article 14(2)(d)
  - EDPB Guidelines 05/2020 on consent, paragraphs 63 and 116

when:
  is: relies-on-consent
remedy:
  any:
    - is: can-withdraw
    - kind: cookies
      is: cookie-tool
      phrase: (at any time|anytime|whenever)
cases:
  - when:
      label: relies
      any:
        - phrase: (marketing|newsletter*|promotion*|offers|email*|e-mail*|sms|messages|communications|notifications)
          anywhere:
            phrase: (unsubscrib*|opt out)
        - is: about-cookies
          anywhere:
            is: cookie-tool
        - nearby:
            phrase: (disabl*|deactivat*|turn*|switch*|opt out|change|stop) ... (settings|preferences|at any time|anytime)
    severity: note
    message: >
      An opt-out is offered, which may do for this purpose, but the right to withdraw consent was not
      found in this document.
  - when:
      label: relies
      phrase: (device|operating system|browser|authoris*|authoriz*|connect*|link*)
      not:
        phrase: consent*
    severity: note
    message: >
      A permission is asked for, but the right to take it back was not found in this document. Check
      whether it serves as consent.
  - when:
      label: relies
      phrase: (share|shared|sharing|disclose|disclosed|disclosure|release|sell)
      not:
        is: marketing-or-tracking
    severity: note
    message: >
      Data may be shared with consent, but the right to withdraw it was not found in this document.
      Check whether that consent is ever asked for.
  - when:
      kind: cookies
      anywhere:
        is: cookie-tool
    severity: note
    message: >
      Cookie settings are offered, which may be enough, but the right to withdraw consent was not
      found in this document.
highlight: (consent*|permission|opt in)

fires:
  - text: We process your location on the basis of your consent. You have the right to erasure.
    severity: error
  - text: With your consent, we send you our newsletter. Each issue has a link to unsubscribe.
    severity: note
passes:
  - We process your location on the basis of your consent. You can withdraw your consent at any time.
  - We will not sell your personal data without your consent.
  - We process your address to perform our contract with you.
