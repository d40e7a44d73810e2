# The code systems that kgbuild knows by the shape of their codes. A table of any other kind is named after its file.
#
#   shape    a regular expression for a whole code
#   suggest  the types of node for which codes are suggested
#   never    a node that has only these types gets no code: a drug is no diagnosis, though ICD-10 lists some as poisons
#   groups   codes of groups, whose names depend on the group above: ATC has 抗生素 under the gut, and under the eye
#   bound    codes whose names say less than they mean, so they are only ever suggested: ICD-10 has 骨折 as a cause of
#            injury, and ATC has 抗病毒药 for those that are put on the skin
#   part_of  the system among whose suggestions its codes stand

ICD-10:
  shape: '[A-Z]\d\d(?:\.?[\dxX]\w*|\.[A-Z-])?[+†*]?(?:\s?[A-Z]\d\d[\w.]*\*?)?'
  suggest: [疾病, 症状]
  never: [药物, 用法, 部位, 检查, 手术治疗, 其他治疗]
  bound: '[VWXY].*'
ICD-O:
  shape: 'M?-?\d{4,6}/\d'
  part_of: ICD-10
  never: [药物, 用法, 部位, 检查, 手术治疗, 其他治疗]
ICD-11:
  shape: '[\dA-Z][A-Z]\d[\dA-Z](?:\.[\dA-Z]{1,2})?'
  suggest: [疾病, 症状]
  never: [药物, 用法, 部位, 检查, 手术治疗, 其他治疗]
ICD-9-CM-3:
  shape: '\d\d\.\d\w*'
  suggest: [手术治疗, 检查, 其他治疗]
  never: [药物, 用法, 部位, 疾病, 症状]
ATC:
  shape: '[A-Z]\d\d(?:[A-Z](?:[A-Z](?:\d\d)?)?)?'
  suggest: [药物]
  never: [疾病, 症状, 用法, 部位, 检查, 手术治疗, 其他治疗]
  groups: '.{1,5}'
  bound: '(?:[DS]\d\d|A0[17]|C05|G01|M02|N01|R0[12])[A-Z]{1,2}'
