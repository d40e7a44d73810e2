# The explorer shows these beside the medical schema's labels.
疾病: disease
症状: symptom
药物: drug
手术治疗: surgery
其他治疗: other treatment
检查: examination
部位: body site
社会学: cause or risk
流行病学: epidemiology
预后: prognosis
其他: other
人群: group of people
用法: dosage
并发症: complication
病理分型: subtype
相关（导致）: leads to
鉴别诊断: differential diagnosis
相关（转化）: turns into
相关（症状）: related by symptoms
临床表现: presents with
治疗后症状: symptom after treatment
侵及周围组织转移的症状: symptom of spread
药物治疗: drug treatment
辅助治疗: adjuvant therapy
化疗: chemotherapy
放射治疗: radiotherapy
实验室检查: laboratory test
影像学检查: imaging
辅助检查: auxiliary test
组织学检查: histology
内窥镜检查: endoscopy
筛查: screening
发病部位: site
转移部位: site of metastasis
外侵部位: site of invasion
病因: cause
高危因素: risk factor
风险评估因素: factor in assessing risk
病史: history
遗传因素: genetic factor
发病机制: mechanism
病理生理: pathophysiology
多发群体: commonly affects
发病率: incidence
发病年龄: age of onset
多发地区: common region
发病性别倾向: sex most affected
死亡率: mortality
多发季节: common season
传播途径: transmission
预后状况: outlook
预后生存率: survival rate
预防: prevention
阶段: stage
就诊科室: department
同义词: synonym
禁忌: contraindicated in
慎用: use with caution in
不良反应: adverse reaction
相互作用: interacts with
所属类别: drug class
用法用量: dosage and use
