version: 1
severity: note
kinds: [privacy, cookies]
requirement: withdrawable
articles: ["7(3)"]
message: Consent can be withdrawn, but a way to do it was not found in this document.
why: >
  An easy way to withdraw must exist. The GDPR does not say that the notice must describe it, but
  regulators expect it to.
advice: Name the setting, link or address through which people withdraw.
wording: To withdraw your consent, switch it off in [settings] or write to [email address].
sources:
  - EDPB Guidelines 05/2020 on consent, paragraph 116
  - Article 29 Working Party, Guidelines on transparency (WP260), Annex

when:
  is: can-withdraw
remedy:
  any:
    - label: how
    - is: cookie-tool
    - phrase:
        - (exercis*|assert*|invoke|enforce|use any of) ... rights ... (contact*|email*|e-mail*|writ*|send*|form|settings|submit*|visit*|reach*)
        - (contact*|email*|e-mail*|writ*|send*|form|settings|submit*) ... (rights|request*)
        - (question*|queries|inquir*|enquir*|concern*|request*) ... (contact*|email*|e-mail*|writ*|reach*|sent)
        - (contact*|email*|reach*) ... (question*|queries|inquir*|enquir*|concern*|privacy|data protection)
        - unsubscrib* ... (link|click*|email*|instructions)
    - nearby:
        is: can-withdraw
      phrase: (contact us|contacting|email us|write to|writing to|settings|link)
    - tokens: [{LIKE_EMAIL: true}]
      phrase: (privacy*|dpo|gdpr|dataprotection|data protection|rights)
highlight: (withdraw*|revok*)

fires:
  - We use your location with your consent. You have the right to withdraw your consent at any time.
passes:
  - You can withdraw your consent at any time by switching it off in your account settings.
  - You may withdraw your consent at any time. To exercise any of your rights, contact our help desk.
