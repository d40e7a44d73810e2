# A drug's generic name has a stem that tells its class, and a label seldom says the class in so many words.
# Each key is a regular expression over an ingredient's name. Its value has the names under which documents warn of
# that class. `warnings` goes from the drug up to these, and shows that step.

'(?:洛尔|维地洛)$': [β受体阻滞剂]
'普利$': [血管紧张素转换酶抑制剂, ACEI]
'沙坦酯?$': [血管紧张素Ⅱ受体阻滞剂, ARB]
'地平$': [二氢吡啶类钙通道阻滞剂, 钙通道阻滞剂, 钙拮抗剂, CCB]
'[氯氟]甲?噻嗪$': [噻嗪类利尿剂, 噻嗪类, 利尿剂]
'伐他汀$': [他汀类, 他汀, HMG-CoA还原酶抑制剂]
'贝特$': [贝特类]
'拉唑$': [质子泵抑制剂, PPI]
'沙星$': [喹诺酮类, 氟喹诺酮类]
'西林$': [青霉素类]
'^头孢': [头孢菌素类, 头孢菌素]
'(?:西泮|唑仑)$': [苯二氮䓬类, 苯二氮卓类]
'巴比妥$': [巴比妥类]
'(?:洛芬|昔布|昔康)$': [非甾体抗炎药, NSAIDs, NSAID]
'列汀$': [DPP-4抑制剂]
'列净$': [SGLT2抑制剂]
