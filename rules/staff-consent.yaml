version: 1
severity: note
requirement: freely-given
articles: ["4(11)", "7(4)"]
message: Consent is asked of staff or job applicants. Check that they can refuse at no cost.
why: >
  People who depend on an employer can rarely refuse freely, so their consent is valid only for
  extras that are truly optional.
advice: Rely on the employment contract, a legal duty or a legitimate interest instead.
wording: We process staff data to perform your employment contract and to meet our legal duties.
sources:
  - GDPR, Recital 43

when:
  phrase:
    - (employees|employee|staff|workers|job applicants|candidates|applicants) (must|shall|hereby|are required to|are asked to|are deemed to) (give|provide)? (their)? consent
    - (employees|staff|workers|applicants|candidates) (consent|agree) to ... (processing|monitoring|collection|use|recording|checks|tracking)
    - consent of (our|the|each|its)? (employee|employees|staff|job applicant*|candidate*)
    - (employee's|employees'|applicant's|candidate's) consent
    - (as an employee|as a member of staff|condition of employment|condition of your employment|by accepting employment|by applying for a job|by applying for a position|your job application|your employment contract) ... consent*
    - (employee|staff|recruitment|job applicant|candidate) (data|information|records) ... (based on|basis of|with) (your|their) consent
  not:
    phrase: (not rely|never rely|not ask|customer warrants|you warrant|you represent|responsible for obtaining|you have obtained|you must obtain)

fires:
  - As an employee, you consent to the monitoring of your work email.
passes:
  - Our employees see your data only where their work requires it.
  - We do not rely on the consent of our employees.
