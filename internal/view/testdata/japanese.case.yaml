case: 保険金請求の審査
fields:
  amount: {type: number, min: 0, input: true}
  decision: {values: [承認, 否認]}
events:
  Withdrawn:
stages:
  - name: 請求の受付と契約内容の確認
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: 保険証券番号と被保険者の情報を照合する, type: rpa}
      - {name: 「診断書」から、傷病名を抽出する（ＯＣＲ）, type: agent}
  - name: 損害査定
    required: true
    entry: [{when: {stageCompleted: 請求の受付と契約内容の確認}}]
    tasks:
      - {name: 査定担当者による支払可否の判断, type: human, writes: [decision], emits: Decided}
    exit:
      - {name: 否認された, when: Decided, if: decision == "否認"}
  - name: お支払い・ご連絡
    required: true
    entry: [{when: {stageCompleted: 損害査定}}]
    tasks:
      - {name: 振込データをシステムへ送信, type: api}
      - {name: ｶｽﾀﾏｰへ通知 ✉️ WWW MMM}
  - name: 取り下げ
    secondary: true
    entry: [{when: Withdrawn}]
    tasks: [{name: 取り下げの確認}]
    complete: [{when: AllRequiredTasksDone, action: exit-case}]
