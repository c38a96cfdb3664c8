version: 1
severity: note
requirement: specific
articles: ["4(11)", "13(3)"]
message: Changes are said to reach data that was collected earlier. Check that none of it rests on consent.
why: >
  Consent covers the purposes that were stated when it was given. A new purpose for the same data
  needs fresh consent or another basis, and people must be told first.
advice: Keep earlier data under the earlier terms unless people agree to the new use.
wording: We will ask you before we use data that we already hold for a new purpose.
sources:
  - EDPB Guidelines 05/2020 on consent, paragraph 110
  - Article 29 Working Party, Guidelines on transparency (WP260), paragraph 29

when:
  phrase:
    - (apply|applies|applicable|govern*|cover*|affect*|extend*) ... (previously|already|earlier) (collected|provided|held|hold|gathered|obtained|submitted)
    - (apply|applies|applicable|govern*|cover*|affect*|extend*) ... (collected|provided|gathered|obtained) (before|prior|previously|earlier|in the past)
    - (apply|applies|applicable|govern*|cover*|affect*) ... (existing|past) (and future|and new)? (personal)? (data|information)
    - (apply|applies|effective|effect) ... (retroactive*|retrospective*)
    - (regardless of|no matter|irrespective of) when ... (collected|obtained|provided)
  all:
    - phrase: (chang*|amend*|revis*|updat*|modifi*|new version|current)
    - phrase: (data|information|privacy)
  not:
    phrase:
      - (not|never|won't) (be)? (appl*|affect*|retroactive*|retrospective*|make|use)
      - (without|with|obtain*|ask*|seek*|get) ... (consent|permission)

fires:
  - Any change to this notice also applies to personal data that we have already collected.
passes:
  - Changes to this notice do not apply to data that we have already collected.
