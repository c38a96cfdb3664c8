version: 1
severity: note
enabled: false
kinds: [privacy, cookies]
requirement: informed
articles: ["7(3)", "13(2)(c)"]
message: That withdrawal leaves earlier processing lawful was not found in this document.
why: >
  The GDPR lists this statement among the information to give. It mainly protects the controller,
  so the rule is off unless you switch it on.
advice: Add the statement to the sentence on withdrawal.
wording: Withdrawing your consent does not affect the lawfulness of what we did before.
sources:
  - GDPR, Article 14(2)(d)

when:
  is: can-withdraw
remedy:
  phrase:
    - (affect*|prejudic*|impact*|effect on|compromis*|invalidat*) ... (lawful*|legality|legitimacy|validity)
    - (lawful*|legality|processing) ... (unaffected|not affected|not be affected|remains lawful|stays lawful|remain lawful|remains valid)
    - (not|without) (affect*|apply|impact*|undo) ... (before|prior|already|earlier|previous*|past|up to)
    - (effect for the future|future effect|effect from then|effective for the future)
    - (withdraw*|revok*|revocation) ... (going forward|retroactiv*|retrospectiv*|for the future|prospective*|future processing)
highlight: (withdraw*|revok*)

fires:
  - You can withdraw your consent at any time in your account settings.
passes:
  - You can withdraw your consent at any time, with effect for the future.
  - You can withdraw your consent at any time. This does not affect the lawfulness of earlier processing.
