version: 1
severity: error
kinds: [privacy, cookies]
requirement: informed
articles: ["4(11)", "13(1)(c)"]
message: Consent is relied on, but what the data is used for was not found in this document.
why: Consent is informed only if people know each purpose that it covers.
advice: Say for each consent which data you use and what for.
wording: With your consent, we use [data] to [purpose].
sources:
  - GDPR, Recital 42
  - CJEU, Orange România (C-61/19), paragraph 40

when:
  is: relies-on-consent
  label: relies
remedy:
  any:
    - phrase:
        - (to|can|us) (provide|deliver|send|improve|personalise|personalize|analyse|analyze|measure|show|display|serve|operate|manage|respond|answer|reply|prevent|detect|protect|verify|remember|fulfil*|perform|offer|tailor|recommend|communicate|understand|develop|create|run|keep|maintain|administer|enable|ensure|identify|notify|inform|ship|bill|handle|customise|customize|track|count|suggest|find|calculate|train|contact you|process your order*|process payment*)
        - (marketing|advertis*|newsletter*|offers|analytics|statistic*|research|billing|fraud|personalis*|personaliz*|recommendations)
        - (in order to|so that we|so we can|for the purpose of|for the purposes of|following purposes|following reasons)
        - (use|uses|used|process|processes|processed|collect|collects|collected|need|needed) ... to !(you|your|us|our|the|this|that|these|a|an|any|all|which|it|them|third|withdraw*|revoke|consent|process*|use|collect|be)
        - (use|uses|used|process|processes|processed|collect|collects|collected|store|keep|share) ... for !(this|that|these|any|all|as long|which|no|more|the purposes|purposes|the period|up to)
        - (we|will|may) (only|also)? (send|show|display|email|recommend|suggest|measure|analyse|analyze|contact you|tailor|notify|publish|record)
    - heading: (purpose*|why we|why do we|how we use|how do we use|what we use|what do we use|use of)
      not:
        - role: heading
        - phrase: consent*
highlight: (consent*|permission|opt in)

fires:
  - Larkspur Books Ltd processes your personal data on the basis of your consent.
passes:
  - With your consent, we use your email address to send you our newsletter.
