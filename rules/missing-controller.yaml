version: 1
severity: error
kinds: [privacy, cookies]
requirement: informed
articles: ["4(11)", "13(1)(a)"]
message: Consent is relied on, but who is responsible for the data was not found in this document.
why: >
  Consent is informed only if people know to whom they give it. A brand or a web address does not
  tell them which company or person that is.
advice: Name the company or person responsible, with a postal and an email address.
wording: "[Legal name], [postal address], is the controller of your data. Contact: [email address]."
sources:
  - GDPR, Recital 42
  - CJEU, Orange România (C-61/19), paragraph 40

when:
  is: relies-on-consent
  not:
    kind: cookies
    anywhere:
      phrase: privacy (policy|notice|statement)
remedy:
  any:
    - phrase:
        - (controller*|responsible party|responsible body|responsible entity|data fiduciary) ... (is|are) !(not|responsible|required|obliged|a|an)
        - (is|are|be|as) (the|a|your) (sole|joint)? (data)? controller*
        - (operated|owned|run|provided|published|maintained|managed|offered) by !(a|an|us|you|your|our|third|law|other|these|those|them|this|such|google|users|applicable)
        - (registered office*|registered address|principal place of business|company number|registration number|sole trader|trading as|imprint|impressum)
      not:
        phrase: (google|third party|third parties)
    - heading: (controller*|who we are|who are we|who is responsible|responsible party)
    - phrase: (inc|llc|l.l.c|ltd|gmbh|plc|llp|corp|pbc|oy|b.v|n.v|s.a|sas|sarl|srl|s.r.l|s.l|s.p.a|s.r.o|aps|oü|uab|kft|pty|pte|sp. z o.o|e.v)
      not:
        # A supplier's name is not the controller's.
        phrase: (by|with|from|to|of|use|uses|via|through|as) (google|facebook|meta platforms|stripe|paypal|amazon web services|cloudflare)
    - tokens:
        - {IS_ALPHA: true, IS_LOWER: false, TEXT: {NOT_IN: [not, the, a, is, are, be]}}
        - {TEXT: ",", OP: "?"}
        - IS_LOWER: false
          TEXT: {IN: [limited, corporation, incorporated, foundation, association, university, ab, ag, bv, nv, sa, se, ug, kg, lp]}
cases:
  # The name may stand in the page's footer or imprint, which a saved notice lacks.
  - when:
      any:
        - is: claims-consent
        - anywhere:
            any:
              - phrase: (www|http|https|com|org|net|io)
              - tokens: [{LIKE_EMAIL: true}]
              # A capital in mid-sentence, such as a brand's.
              - tokens:
                  - IS_LOWER: true
                  - IS_TITLE: true
                    TEXT: {NOT_IN: [privacy, policy, notice, cookie, cookies, terms, site, website, service, services, app, personal, data, information, article, european, i]}
              - role: heading
                tokens: [{IS_ALPHA: true, TEXT: {NOT_IN: [our, your, the, website, app, general]}}, {TEXT: "'s", OP: "?"}, {TEXT: privacy}]
    severity: note
    message: >
      Consent is relied on, but the legal name of whoever is responsible for the data was not found
      in this document.
highlight: (consent*|permission|opt in)

fires:
  - text: We send you offers on the basis of your consent. You can withdraw it at any time.
    severity: error
  - text: We send you offers on the basis of your consent. Write to help@larkspur.example with any question.
    severity: note
passes:
  - Larkspur Books Ltd sends you offers on the basis of your consent.
  - This site is run by Ines Varga. We send you offers on the basis of your consent.
