# The words by which headings are found and nested in text that does not mark them. Entries are regular
# expressions, matched against text that is simplified, half-width and lower-cased.

# A heading made of these words alone is an aspect: it names a side of its subject, and no new subject.
aspects:
  - 概述|概论|概要|简介|前言|引言|总论|摘要|定义|概念|背景|小结|总结|附录|参考文献|其[他它]
  - 病因学?|发病机[制理]|病理|生理|病原学|流行病学|(危险|高危)因素|诱因|传播途径|分[类型期级]
  - 临床|表现|症状|体征|特[点征]|并发症|病史|预后|转归
  - 诊断|鉴别|检查|实验室|辅助|影像学?|体格|筛查|评估|判定|监测|观察|随访|指标|标准|依据|要点
  - 治疗|诊疗|诊治|防治|处理|处置|管理|预防|护理|康复|疗法|疗效|治愈|用药|药物|药品|用法|用量|剂量
  - 一般|常用|常见|主要|基本|首选|对症|支持|综合|内科|外科|非药物|中医|西医|相关|推荐|意见|建议
  - 原则|方案|方法|措施|程序|流程|目标|目的|经验|解析|注意事项|适应[证症]|禁忌[证症]?|禁用|慎用|不良反应|副作用
  - 指南|共识|专家|规范|手册|路径|进展|包括|如下|以下|下列|》

# An aspect with one of these is a drug's. It stands under the drug that was just named, also inside a disease's 【治疗】.
drug_aspects:
  - 适应[证症]|禁忌|禁用|慎用|用法|用量|剂量|不良反应|副作用|注意事项|相互作用|规格|制剂|剂型|药理|药动|药代|作用|别名|成[分份]|主治|[妇童年]用药

# A heading that is just one of these, with or without a number, is an aside. It heads a few lines, and none of the
# sections that follow.
asides:
  - 要点|提示|要点提示|要点论述|注释|备注|说明|推荐意见|推荐建议|专家建议|共识意见|推荐及共识|循证支持|证据总结|推荐说明|推荐理由
  - 摘要|提要|关键词|abstract|keywords

# A line of the first page that ends like this, or so before its edition, is the document's title.
document_endings:
  - 指南|共识|规范|标准|路径|指导|指导原则|诊疗方案|治疗方案|防控方案|专家建议|指导意见|专家意见|手册|报告|解读|常规|说明书

# What an edition is made of, after such an ending. The model does not read it. 儿童版 says for whom, and so is read.
editions:
  - (?:19|20)\d\d|第.{1,2}版|[年版]|修订|更新|试行|基层

# A sentence with one of these leads into the list after it, even if it ends in a full stop.
lead_ins:
  - 下列|如下|下述|下面|(?<![\d岁年月天周度级期%a-z)])以下|某些|[几多两][种类项]|药[物品]?$

# Before a colon, a short line that ends like this is a lead-in, and not the name of a subject.
lead_in_endings:
  - '[有为是用如括于见予择取分]|避免|推荐|建议'

# A short line that ends like this names a disease, so it opens a section and is no item of a list.
name_endings:
  - 病|症|炎|癌|瘤|综合征|疹|癣|疮|痈|疖|瘫|聋|疝|痔|痛风|哮喘|感冒|结核|感染|中毒|贫血|溃疡|结石|囊肿|脓肿|紫癜|高血压
  - 衰竭|梗死|梗阻|栓塞|硬化|纤维化|狭窄|关闭不全|功能不全|失常|阻滞|出血|积液|气胸|损伤|损害|障碍|病变|血栓形成
  - 缺损|未闭|畸形|缩窄|夹层|脱垂|骨折|坏死|穿孔|息肉|水肿|气肿|腹水|发育不良|消化不良|营养不良|缺乏|亢进|减退|溶血|卒中|中风
  - 心动过[速缓]|期前收缩|早搏|[房室]颤|颤动|骤停|猝死|休克|晕厥|黄疸|咳嗽|腹泻|便秘|失眠|[头绞经]痛|癫痫|肥胖|脂肪肝|低血[压糖]
  - 青光眼|白内障|流感|疟疾|痢疾|伤寒|霍乱|梅毒|水痘|百日咳|破伤风|狼疮|(风湿|登革|猩红|出血)热
