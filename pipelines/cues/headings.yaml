# What the words of a heading say about it. Entries are regular expressions, matched against
# text that is simplified, half-width and lower-cased.

# A heading made of these words alone names a side of its subject, and no new subject.
aspects:
  - 概述|概论|概要|简介|前言|引言|总论|摘要|定义|概念|背景|小结|总结|附录|参考文献|其[他它]
  - 病因学?|发病机[制理]|病理|生理|病原学|流行病学|(危险|高危)因素|诱因|传播途径|分[类型期级]
  - 临床|表现|症状|体征|特[点征]|并发症|病史|预后|转归
  - 诊断|鉴别|检查|实验室|辅助|影像学?|体格|筛查|评估|判定|监测|观察|随访|指标|标准|依据|要点
  - 治疗|诊疗|诊治|防治|处理|处置|管理|预防|护理|康复|疗法|疗效|治愈|用药|药物|药品|用法|用量|剂量
  - 一般|常用|常见|主要|基本|首选|对症|支持|综合|内科|外科|非药物|中医|西医|相关|推荐|意见|建议
  - 原则|方案|方法|措施|程序|流程|目标|目的|经验|解析|注意事项|适应[证症]|禁忌[证症]?|禁用|慎用|不良反应|副作用
  - 指南|共识|专家|规范|手册|路径|进展|包括|如下|以下|下列|》

# Words before a name that are no part of it.
openings:
  - 《|关于|中国|我国|\d{4}\s*年?版?\s*

name_type: 疾病

# A heading that ends like this is a subject's name, however rare the name ...
name_endings:
  - 病|症|炎|癌|瘤|综合征|疹|癣|疝|痔|痛风|哮喘|感冒|结核|感染|中毒|贫血|溃疡|结石|囊肿|脓肿|紫癜|高血压
  - 衰竭|梗死|梗阻|栓塞|硬化|纤维化|狭窄|关闭不全|功能不全|失常|阻滞|出血|积液|气胸|损伤|损害|障碍|病变|血栓形成

# ... unless it is a phrase about a name, or about some of the patients.
not_names:
  - 的|患者|病人|者$|合并|伴有?|并发|原发病|基础疾?病|对症|[发起]病$|^[轻重急危]+症$|^疾病$|[,:;?]
  - ^(有|无(?!症状|菌|痛)|抗(?!.*(抗体|综合征))|按|对|如|若|防|治疗|控制|纠正|预防|处理|减[少轻]|改善|避免|去除|积极|解除|其[他它]|消炎)
