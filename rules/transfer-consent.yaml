version: 1
severity: error
sure_at: 0.95
requirement: informed
articles: ["4(11)", "49(1)(a)"]
message: A transfer abroad rests on consent that is not explicit, which cannot amount to valid consent to it.
why: >
  Consent justifies a transfer out of the EEA only if it is explicit and follows a warning of the
  risks. An adequacy decision or standard contractual clauses need no consent at all.
advice: Name the safeguard that covers the transfer and drop the claim of consent, or ask explicitly after stating the risks.
wording: >
  We transfer your data to [country] under [an adequacy decision or the European Commission's
  standard contractual clauses]. You can get a copy at [address].
sources:
  - EDPB Guidelines 2/2018 on derogations of Article 49, section 2.1.3

when:
  label: [implied, default_on, blanket, bundled]
  not:
    is: only-incorporates
  any:
    - phrase:
        - (transfer*|transmi*|export*|sent|send|process*|stor*|host*|held) ... (to|in|into|within) (the|a|any|an)? (united states|u.s|usa|china|india|russia|brazil|singapore|australia|hong kong|other countr*|another country|third countr*|foreign|countries|other jurisdiction*|jurisdictions)
        - (transfer*|transmi*|export*|process*|stor*|host*|held) ... (to|in) the US
        - (transfer*|transmi*|export*|sent|send|process*|stor*|host*|held) ... outside ... (countr*|jurisdiction*|eu|eea|europe*|uk|united)
        - (transfer*|transmi*|export*|process*|stor*) ... (abroad|overseas|internationally|across borders|around the world|anywhere in the world|worldwide|globally)
        - (international|cross-border|overseas|transborder|trans-border) (data)? (transfer*|processing|flow*)
    - phrase: (this|that|such|these|those|the) (data)? (transfer|transfers)
      nearby:
        phrase: (united states|u.s|usa|other countr*|another country|third countr*|your country|outside the|outside of the|overseas|abroad)

fires:
  - By using the app you consent to the transfer of your personal data to the United States.
passes:
  - We transfer your data to the United States under standard contractual clauses.
  - By using the app you consent to the collection of your personal data.
