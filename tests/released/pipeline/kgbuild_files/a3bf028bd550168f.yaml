relations:
  药物治疗: [[疾病, 药物]]
