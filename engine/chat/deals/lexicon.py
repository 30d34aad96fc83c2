"""The words that matter to a deal, each with a tag of one character.

Words are in lower case, with no accents or apostrophes. `_` joins a phrase, `a|b` in a phrase is
either word, and a `*` stands for the endings of a French verb.
"""

import re
from itertools import product


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ENDINGS = ("e", "es", "er", "ez", "ons", "ais", "ait", "erais", "erait", "erai", "eras", "iez")

_BOTH = {
    # To ally, and an alliance.
    "A": """ally allying team_up teaming_up teamup partner_up pair_up buddy_up link_up band_together
        join|joining|combine_forces join_me|up work|working|stick|play|go_together gang_up unite
        cooperate collaborate work|side|team|partner_with alli* associ* ligu* cooper* collabor* unir
        unis unissons fait|faire|fais|faisons_equipe ferait|faisait|ferais_equipe
        met|mets|mettre|mettons|mettait_ensemble jou*|boss*|travaill*|march*_ensemble
        met|mettre|mettons|mets|mettait_a_deux serre_les_coudes fait|faire|faisons_front
        fait|faire|faisons_cause_commune rejoins_moi unisse unissions unirait unirais unisson
        unissez s_unir main_dans_la_main front_commun cause_commune on_team team_avec team_with|up
        bande_a_part coalis* rejoins rejoindre rejoignez stand|fight|run|roll|ride_together
        pool|unite_our_forces join_hands make_common_cause throw_in_with hook_up tag_team
        unissons_nos_forces unir|unit|joindre|joignons_nos_forces alliance_time mets_toi_avec_moi
        viens_avec_moi be_on_my_side side_up on_s_entraide entraid* ensmble
        watch|got_each_others_back|backs have_each_others_back|backs roul*|avanc*|fonc*_ensemble
        form*_un_duo jou*_en_equipe|duo|tandem play|work_as_a_team copains copines renew prolong*
        renouvell* renouveler reconduit reconduire resign* teaming allie_toi
        fais|faire|faisons|fait_route_commune fais|faire|faisons|fait_route_ensemble
        fait|faire|faisons_bloc fait|faire|faisons_la_paire fait|faire|faisons|fais_team|alliance
        met|mets|mettre|mettons|mettait_en_team|equipe|duo|binome jou*_a_deux jou*_avec_moi
        viens|venez|entre|rentre_dans_ma|mon_team|equipe|camp|clan
        viens|venez|passe|sois_de_mon_cote rejoins|rejoignez_mon|ma_camp|equipe|team|clan pactis*
        fusionn* federer s_acoquiner acoquin* epous* se_marie|marier se_soutient|soutenir
        se_couvre|couvrir serrons_nous_les_coudes serrer_les_coudes soutenons_nous aidons_nous
        s_aide|aider faisons_la_route joindre_a_moi joins_toi joignez_vous unis_toi uni cooperation
        collaboration collab coop co_op squad|crew|duo|group|double_up link_arms
        join_my_team|side|squad|crew|gang be_on_my_team come_to_my_side take_my_side
        run|roll|ride|stick_with_me help_each_other help_one_another help_each_other_out
        look_out_for_each_other have_my_back marry_me ally_up allie_up join_together
        club|pull|team|come|get_together work_with_me cooperating collaborating partnering
        pairing_up joining_up uniting become_one merge_forces s_entendre dans_le_meme_camp
        on_the_same_side de_chemin_ensemble s_unit
        combine|join|pool|unite_our_efforts|forces|strength mette|mettes|mettions_ensemble
        refait|refaire|refais|refaisons_equipe united""",
    "a": """alliance allies pact pacte partnership partners partner team teammates coalition equipe
        entente partenaires partenariat duo association alliee binome tandem alliees accord
        arrangement agreement teammate coequipier coequipiere coequipiers allied complices squad
        crew ligue axe bloc clan contrat contract treaty traite associe associee associes associees
        equipier equipiere equipiers allys aliance teamwork besties partenaire union""",
    # To hit.
    "H": """hit attack capture take_out|down go|come|going_after|for knock smash crush destroy kill
        bomb blow_up target strike whack nail wreck eat smack block hunt chase punish bash stomp
        nuke focus_on focus pick_on gun|aim_for|at deal_with take_care_of slow_down get_rid_of boot
        kick hammer clobber bump snipe zap blast thump slam harass pressure wallop squash bop bonk
        murder attaqu* tap* mang* bouff* captur* degomm* vis* cibl* frapp* bloqu* eclat* explos*
        defonc* massacr* elimin* tue tues tuer tuez degag* vir* shoot* bombard* ecras* nique niquer
        demoli demolis demolir detruis detruire fonc*_sur occup*_toi|vous_de|du|des occup*_de|du|des
        charg*_toi_de|du charg*_de|du renvoi* renvoyer chop* croqu* descends descendre ralentis
        ralentir frein* stopp* fais|faire_sauter|peter en_prends|prendre_a|au|aux cogn* demont*
        dezingu* flingu* allum* fum* harcel* achev* pulveris* atomis* cartonn* acharn*_toi_sur
        acharn*_sur acharn* bute buter butez s_attaqu* attaqu*_toi_a
        keep_hitting|attacking|targeting continue_de_taper|attaquer go_at lay_into have_a_go_at
        take_a_shot|swing_at sock pummel thrash trash ruin obliterate annihilate eliminate remove
        bully hound gank rekt yeet bash_up knock_out|off|back|down send_back|home kick_out pounce_on
        jump_on jump land_on hurt_up concentrate_on focus_fire concentr*_toi_sur concentr*_sur
        mets|mettre_la_pression pourchass* chass* traqu* poursuis poursuivre tomb*_sur saut*_sur
        tir*_sur fracass* defonce degomme dezingue rentre_dans eject* renvoie expedi* sanctionn*
        punis punir aplatis abats abattre ratatin* pourris focus_sur ratiboise zigouill* liquid*
        neutralis* empech* retard* pilonn* assomm* charg* goum* aller_chercher va_chercher vole
        piqu* pete peter dealing_with see_to sort_out finish_off finish mow_down flatten demolish
        batter sabotage thwart hinder nab catch devour gobble munch clap clapped slap smite slay
        axe_down sink crunch stomp_on squish splat swat punt clout thwack belt deck floor maul mug
        ambush assault raid rush tackle trip topple dethrone cripple derail stall delay shoot
        shoot_down gun_down bring|cut|put|strike|hunt|mow|beat|tear|chop_down wipe_out rub_out
        pick_off bump_off beat_up rough_up mess_up screw_over go_ham_on go_to_town_on open_fire_on
        fire_at|on turn_on lean_on put_pressure_on keep_the_pressure_on
        make_life_hard|difficult|hell_for give_hell_to teach_a_lesson_to do_something_about
        hold_back rein_in shut_down do_in chomp nom merk merc gank_on dunk_on farm grief bodyslam
        torpedo nuking take_aim_at set_your_sights_on drop_a_bomb_on use_the_bomb_on prioritise
        prioritize eliminat attacks claqu* latt* tabass* ratiss* dechir* fracasse dezing* detronn*
        detron* destabilis* coinc* bouscul* balanc* balay* bastonn* canard* mitraill* torpill*
        plomb* saign* sulfat* decoup* devor* gob* aval* becquet* bouzill* bousill* zigouille trucid*
        assassin* execut* extermin* aneantis aneantir aneantissez detruisez demolissez abattez
        ralentissez punissez descendez ralentisses detruises descendes punisses renvoies calme
        rabaiss* tacl* fauch* cueill* cueillir derouill* marav* boul*
        fais|faire|faites_la_peau|fete|misere|guerre fais|faites_lui_sa|la_fete|peau
        regle|reglez_lui_son_compte regl*_son_compte
        fais|faire|faites_tomber|reculer|payer|souffrir|chier|exploser fais|faire_un_sort
        mets|mettre|mettez_une_raclee|branlee|claque|bombe|pilule|tarte|rouste
        mets|mettre_la_misere|pate barr*_la_route coup*_la_route rentre|rentrer_dedans lache_toi_sur
        defoul*_toi_sur jett*_toi_sur focalis*_toi_sur prends_t_en prenez_vous_en attaquez_vous
        concentrez_vous_sur acharnez_vous_sur sus haro feu_sur tous_sur a_l_attaque_de|du|sur
        full_sur rate|loupe_pas ne_rate|loupe_pas dont_let do_not_let ne_laisse_pas laisse_pas
        va_embeter fais_un_truc_contre fais|faire|faites_quelque_chose_contre pogne pogner ramasse
        ramasser coule couler nick va|vas_sur""",
    # To hit, if a seat follows at once.
    "g": """get take send slow grab handle sack prends prend prendre prenez sors sortir casse
        taking_care get_at prenne prennes prendrais sortes sortez envoie envoyer take_on pop""",
    # To hit, only where it is denied or stopped.
    "t": """touch hurt harm bother mess_with near touch* embet* emmerd* cherch* approch* touching
        bothering bullying hurting fais|faire_de|du_mal hassle annoy disturb come_near go_near
        lay_a_finger_on mettre|mets_des_batons toucher derang* enquiquin* agress* aggress* martyris*
        tuch bug pester torment harming taquin* embetes titill* malmen* maltrait* abim* bless*
        persecut* torturer""",
    "h": """hitting attacking capturing taking targeting bombing killing eating picking_on chasing
        coming_after|for blocking knocking smashing hunting sending focusing harassing blowing_up
        hurting_up hammering bashing whacking destroying crushing hounding striking
        going_for|after|at gunning_for aiming_at|for getting landing_on hits attacks attaques""",
    # To spare; and to leave, which spares with a `Q`.
    "S": """spare sparing lay|back|ease_off|up go|going_easy take_it_easy keep|stay_away|off
        hands_off steer|stay_clear ignore avoid have_mercy mercy show_mercy get_off epargn* lach*
        pitie menag* oubli* evit* ignor* sois|soyez_sympa|gentil|gentille|cool_avec pity
        be_nice|kind|gentle_to|with go_soft_on let_off leave_off lighten_up stand_down skip graci*
        fais|faites_grace aie|ayez_pitie vas_y_doucement|mollo doucement_avec mollo indulgent
        indulgente indulgence clement clemente preserv* sauv*_moi zapp* protection immunity immunite
        safe_passage free_pass protect shield forgive be_gentle|merciful|lenient take_pity have_pity
        go_light|gentle|lightly_on ease_up_on lay_off_of keep_off keep_your_hands|paws|mitts_off
        paws_off stay_off back_away|down call_off_the_dogs let_up_on let_go_of go_around
        look_the_other_way overlook forget_about spair proteg* grace clemence misericorde
        ayez_la_bonte_d_epargner fais|faites_une_fleur fais|faites_un_cadeau leve_le_pied vas_y_molo
        molo contourn* pardonn* sois|soyez_clement|clemente|indulgent|indulgente|doux|douce epargnes
        lache_la_grappe tiens_toi_loin reste|restez_loin eloigne_toi ecarte_toi hold_fire
        hold_your_fire""",
    "L": """leave leaving let give cut laiss* fous foutre fich* fiche foutez laisses laiss
        fiches""",
    "Q": """alone in_peace live a_break some_slack a_pass breathe tranquille tranquilles en_paix
        la_paix vivre respirer souffler peinard trkl tranquil en_vie unharmed untouched be_please
        passer tranquilou trankil tranki trql tranquile pepere filer avancer rentrer en_dehors
        out_of_it through_please pass_by unbothered intact intacts survive some_peace some_room
        some_space a_chance be_then de_repit un_repit repit a_rest a_breather a_minute in_one_piece
        well_alone off_the_hook go_free safe unscathed get_home la_vie_sauve la_vie une_chance
        du_repit de_l_air indemne sauf jouer_tranquille tranquillou trankille tranquilement
        tranquillement oklm_stp de_cote exister finir_ma_course finir jouer""",
    "T": """truce ceasefire cease_fire peace non_aggression nonaggression treve cessez_le_feu paix
        non_agression armistice treves cease non_aggro non_agression_pact pacte_de_non_agression
        non_aggression_pact peace_treaty|deal traite_de_paix drapeau_blanc white_flag
        bury_the_hatchet enterr*_la_hache hache_de_guerre calumet cesser_le_feu pax""",
    "e": """each_other one_another entre_nous mutuellement between_us""",
    # To end; ended.
    "B": """break breaking end ending cancel cancelling canceling dissolve dissolving terminate quit
        quitting terminating call|calling_off drop dropping ditch ditching dump dumping
        pull|pulling_out withdraw withdrawing romps rompt rompre rompons annul* quitt* dissous
        mets|met|mettre_fin bris* resili* retire rupture mets|met|mettre|mettons_un_terme
        sors|sortir_de|du cassons stoppe_la denonce abandonn* lache_l_affaire renonce scrap
        scrapping revoke revoking breaking_off break_off call_it_quits walk|walking_away backing_out
        back_out opting_out opt_out exit exiting sever severing tearing_up ripping_up resigning
        annule largu* plaqu* trahis dumped unally unallying unteam unteaming desalli*
        dechir*_le_contrat|pacte rompe ronps abrog* revoqu* dissoudre dissolvons casser abandon
        abandoning renounce renouncing rescind annulling nullify voiding bail bailing bailing_on
        walk|walking_out step|stepping_out pull|pulling_the_plug tear|rip_up cut|cutting_ties|off
        wind|winding_up discontinue discontinuing me_desengage desengag* me_desolidarise demissionne
        claque_la_porte disbanding disband coupe_les_ponts""",
    "O": """over done finished through dead off ends ended cancelled canceled broken dissolved void
        history terminated fini finie termine terminee rompue rompu morte caduque annulee fin finito
        kaput toast expired null nulle revolue enterree foutue cassee brisee dissoute no_more
        officially_over quits prend_fin prennent_fin touche_a_sa_fin s_arrete s_acheve se_termine
        a_l_eau aux_oubliettes a_la_poubelle a_fait_son_temps ciao_bye rip finis finies acheve
        achevee resilie resiliee caduc annules is_no_more at_an_end come|comes_to_an_end
        run_its_course called_off scrapped revoked donezo ova mort ne_tient|vaut|existe_plus
        no_longer_stands|holds|exists""",
    "o": """on_your_own going|go|play|playing_solo go|going_it_alone part|parting_ways
        break|breaking_up separate_ways every_man_for_himself chacun_pour_soi chacun_sa_route separ*
        divorce reprends_ma_liberte continue|joue|repars_seul|seule|solo fais|faire_cavalier_seul
        debrouille_toi split_up separent parted_ways
        continue|joue|repars|pars|passe|finis|continuer|jouer_en_solo
        jouer|continuer|finir_seul|seule fly|flying_solo go|going|play|playing_alone solo on_my_own
        im_out i_m_out i_am_out i_quit im_leaving i_want_out youre_on_your_own chacun_de_son_cote
        chacun_son_chemin cavalier_seul ma_liberte je_me_casse|barre|retire|tire on_arrete_la
        on_en_reste_la restons_en_la breakup ur|youre_dumped call|calling_it_quits|off
        adieu_l_alliance adieu_notre_alliance bye_alliance goodbye_alliance|partner|ally
        bye_bye_alliance|partner|ally bye_partner|ally this_is_where_we_split|part we_split
        time_to_split|part split_here lone_wolf by_myself on_my_own_now go|going_my_own_way own_way
        reprends_ma_parole reprends_mon_independance reprends_mes_billes retire_ma_parole
        take|taking_back_my_word je_te_rends_ta_liberte|parole tu_es_libre t_es_libre
        chacun_sa_vie|merde chacun_pour_sa_peau|pomme je_continue|joue|finis_sans_toi
        je_fais_bande_a_part fais|faire_bande_a_part je_m_en_vais je_pars youre|ur_fired
        consider_us_done each_for_themselves|himself every_woman_for_herself
        nos_routes|chemins_se_separent rupture_immediate on_arrete_tout j_arrete_tout
        ne_joue_plus_avec joue_plus_avec cutting|cut_ties splitting_up coupe_les_ponts
        breaking_it_off quitte_le_navire our_separate_ways c_fini""",
    "Y": """yes yeah yep yup yea ya yas aye ok okay okey oki kk sure deal agreed agree accept
        accepted alright all_right fine done_deal sounds_good|great|fair|perfect|fine im_in
        count_me_in im_down im_game you_got_it you_bet youre_on you_re_on lets_do_it|this|that
        lets_go works_for_me will_do absolutely definitely of_course gladly perfect why_not
        go_on_then that_works fair_enough with_pleasure got_it roger consider_it_done
        no_problem|prob|worries np happy_to shake_on_it you_have|got_a_deal you_have_my_word i_m_in
        i_am_in ill_take_it certainly totally sold oui ouais ouai yep d_accord daccord dac dacc
        ca_me_va|convient marche_conclu conclu vendu banco tope topez tope_la entendu volontiers
        carrement avec_plaisir j_accepte accepte parfait pourquoi_pas bien_sur
        je_suis_partant|partante|chaud|chaude|pour|dedans j_en_suis pas_de_souci|soucis|probleme|pb
        allons_y compte_sur_moi je_marche|signe|valide nickel promis ca_le_fait evidemment
        avec_grand_plaisir avec_joie vas_y je_m_en_occupe|charge m_en_occupe|charge on_it im_on_it
        would_be_lovely|great|wonderful|nice|fine|splendid lovely wonderful splendid excellent
        brilliant delighted with_you cant_say_no say_no_more say_less you_have_yourself_a_deal
        its_a_deal count_on_me|it sign_me_up by_all_means very_well fine_by_me ok_by_me suits_me
        good_idea|plan|deal|call great_idea|plan sounds_like_a_plan im_with_you as_you_wish
        at_your_service roger_that copy_that affirmative righto okie oky okidoki okey_dokey yessir
        yes_sir hell_yeah|yes lfg leggo go_for_it down_for_that up_for_it|that i_can_do_that can_do
        anything_for_you granted safe_with_me agreed_then ca_me_plait|botte|tente|branche
        ca_va_pour_moi bonne_idee excellente_idee avec_bonheur tres_bien validee valide
        a_tes|vos_ordres bien_recu recu compris tu_peux_compter_sur_moi tu_as_ma_parole parole
        sans_probleme|souci|soucis aucun_probleme|souci de_ouf a_fond evidement affaire_conclue
        yes_go partante partant let_s_go je_prends je_dis_oui je_veux_bien soit accorde top impec
        impeccable ca_joue ca_gaze on_y_va allez_go ravie ravi bien_volontiers|entendu tkt
        t_inquiete oklm je_suis_de_la_partie je_te_suis je_tope ca_marche|roule bet k grave c_bon
        c_ok c_parti c_note welcome_aboard bienvenue c_est_parti|bon|note|ok
        c_est_entendu|vendu|fait|promis|oui|valide|accepte|signe|regle c_est_d_accord on_fait_ca
        on_fait_comme_ca faisons_ca faisons_comme_ca comme_si_c_etait_fait
        c_est_comme_si_c_etait_fait confirmed confirm confirme acceptee j_approuve approuve approved
        adjuge va_pour_ca va_pour je_dis_pas_non je_ne_dis_pas_non c_est_pas_de_refus
        ce_n_est_pas_de_refus pas_de_refus absolument tout_a_fait bien_entendu|evidemment
        certainement assurement naturellement sans_hesiter|hesitation de_bon|grand_coeur
        avec_honneur ca_m_arrange|interesse ca_me_parait_bien|correct|honnete|juste
        ca_me_semble_bien|correct|honnete|juste je_suis_ton|votre_homme je_suis_avec_toi|vous
        je_suis_ok|in|preneur|preneuse je_m_y_engage j_y_vais je_fonce je_gere je_le_fais
        je_ferai_ca message_recu cinq_sur_cinq ainsi_soit_il comme_tu_veux|voudras
        comme_vous_voudrez|voulez si_tu_veux|insistes si_vous_voulez|insistez ok_ca_marche okay_go
        yess yesss yeps yeap yah yuh yus yaas yass ouaip ouaiss oue voui mouais dakor dacord dak
        oki_doki carre go_go gogo chaud_patate trop_chaud|chaude grave_chaud|chaude de_fou
        bien_vu_ok ca_part c_est_partit affirmatif positif parfaitement super genial bingo amen
        vendu_chef signe_et_scelle parole_d_honneur jure si_si sure_thing for_sure fo_sho fosho
        okie_dokie alrighty all_righty aye_aye indeed naturally happily willingly understood noted
        acknowledged signed sealed settled we_have_a_deal weve|youve_got_a_deal you_got_a_deal
        you_got_yourself_a_deal i_can_live_with_that ill_allow_it ill_bite ill_do_it|that|so
        i_will_do_it|that|so i_shall_do_it|that|so id_love_to|that id_like_that i_would_love_to|that
        i_would_like_that id_be_glad|happy|delighted|honoured|honored
        be_glad|happy|delighted|honoured|honored my_pleasure a_pleasure if_you_insist|like|want|wish
        twist_my_arm thought_youd_never_ask i_thought_youd_never_ask why_the_hell|heck_not hell_yea
        heck_yeah|yes damn_right too_right right_on right_you_are game_on im_up_for_it|that im_sold
        im_on_board on_board all_in so_be_it as_good_as_done
        consider_him|her|them_dead|gone|toast|done leave_it_to|with_me leave_him|her|them_to_me
        youre|ur_safe you_are_safe works sounds_ok|okay|lovely|reasonable|sweet
        seems_fair|good|reasonable good_with_me cool_with_me cool sweet great awesome fair yessss
        yis ayy ait kay mkay okays oks dealio i_guess_so i_suppose_so i_guess
        what_a_lovely|good|great|splendid|wonderful_idea quelle_bonne_idee allez_y d_acc good_for_me
        je_te_fais_confiance i_trust_you je_vous_fais_confiance you_betcha done_and_done
        you_convinced_me you_win convaincu convaincue j_embarque tu_as_gagne""",
    "X": """nope nah naw not_this_time not_today pass hard_pass decline declined refuse reject
        rejected forget_about_it in_your_dreams dream_on i_dont_think_so rather_not count_me_out
        no_can_do absolutely|definitely|certainly_not hell_no get_lost not_gonna_happen not_for_me
        non nan non_merci pas_question hors_de_question sans_moi sans_facon je_refuse|passe|decline
        refus dans_tes_reves meme_pas_en_reve certainement|surement|absolument_pas tu_reves
        tu_peux_rever|courir pas_cette_fois pas_pour_moi jamais_de_la_vie laisse_tomber que_dalle
        pas_moyen interesse_pas c_est_mort niet bof ca_marche_pas pas_du_tout
        no_way|thanks|thx|deal|chance|sir|sorry|ty no_thank_you
        not_interested|now|happening|likely|really|ever|tonight|keen not_a_chance not_doing_that|it
        not_with_you not_on_your_life not_in_a_million not_going_to_happen fat_chance
        never_mind_that nuh_uh no_dice no_no_no negative denied yeah_no|nah|right you_wish as_if
        keep_dreaming over_my_dead_body when_pigs_fly do_it_yourself own_dirty_work do_your_own
        im_afraid_not afraid_not im_fine_thanks go_away buzz_off get_stuffed i_pass passing
        prefer_not ill_pass hell_nah nice_try out_of_the_question no_mercy cant_do_that|it
        no_promises thanks_but_no ca_me_dit|tente|va|branche|convient|plait_pas
        ca_ne_me_dit|tente|va|branche|convient|plait_pas ca_me_dit_rien ca_ne_me_dit_rien
        aucune_chance toujours_courir|rever toi_meme meme_pas jamais_avec_toi pas_avec_toi
        pas_aujourd_hui pas_ce_coup pas_confiance je_prefere_pas|rester|jouer je_ne_prefere_pas
        impossible negatif nenni que_nenni cours_toujours reve_pas compte_pas ne_compte_pas
        n_y_compte_pas oublie_ca tu_rigoles|plaisantes|blagues plutot_mourir|crever
        et_puis_quoi_encore ca_ira_merci c_est_non no_no refusee refuse_net
        pas_de_pitie|deal|quartier va_voir_ailleurs flemme azy_non rather_stay|play|go
        prefer_to_stay|play forget_it im_good c_mort find_another find_someone_else garde_ton|ta|tes
        keep_your trouve_quelqu_un cherche_ailleurs trouve_toi
        pas_interesse|interessee|maintenant|chaud|envie pas_d_accord
        pas_tentee|tente|partante|partant|chaude|possible pas_pour_l_instant pas_pour_le_moment
        pas_trop|vraiment|tellement en_aucun_cas sous_aucun_pretexte pour_rien_au_monde
        jamais_de_ma_vie dans_une_autre_vie une_autre_fois tu_peux_toujours_rever|courir|attendre
        tu_peux_te_brosser|gratter va_te_faire des_clous que_neni macache walou nada nein nawak
        n_importe_quoi t_es_fou|folle|malade|dingue|ouf tu_delires|deconnes tu_me_prends_pour
        ca_va_pas ca_ne_va_pas ca_m_arrange|interesse_pas ca_ne_m_arrange|interesse_pas
        ca_le_fait_pas ca_va_pas_etre_possible ca_ne_marche_pas je_marche_pas je_ne_marche_pas
        je_crois|pense_pas je_ne_crois|pense_pas j_ai_pas_envie|confiance
        aucune_envie|confiance|pitie aucun_interet sans_pitie pas_de_cadeau|cadeaux
        je_passe_mon_tour je_reste_seul|seule|solo|neutre je_prefere_seul|seule|solo declinee
        decliner refuser rejete rejetee rejette veto non_non trop_tard trop_risque
        pas_avec_un_traitre fais_le_toi_meme demerde_toi compte_pas_sur_moi
        ne_compte|comptez_pas_sur_moi n_insiste|insistez_pas insiste_pas mdr_non nope_nope nann naan
        nah_nah no_go no_shot no_way_jose not_a_hope not_in_this_life|lifetime not_for_now
        not_right_now not_at_this_time not_at_the_moment not_this_game|round|turn
        not_after_that|what not_feeling_it not_worth_it not_my_problem|job|fight not_buying_it
        not_falling_for another_time some_other_time too_late|risky dont_count_on_it
        dont_trust_you|u dont_think_so dont_need_you|u i_must|gotta_decline|refuse|pass
        have_to_decline|refuse|pass gonna_pass declining refusing you_must_be_joking|kidding
        youre_joking|kidding ur_joking|kidding get_real|bent|rekt jog_on
        piss|sod|bugger|shove|clear_off screw_that|you heck_no no_siree nay nyet nuh nopee noway nty
        id_rather_die when_hell_freezes im_staying_solo|neutral stay|staying_neutral
        im_alright_thanks im_ok_thanks ask_someone_else fight_your_own je_te_promets_rien
        je_ne_te_promets_rien je_promets_rien je_ne_promets_rien tres_peu_pour_moi manage_alone
        dont_think_i_will|can|shall|should me_debrouille doesnt_work answers_no answer_is_no
        je_ferai_pas je_ne_ferai_pas pas_suite independante independant cant_spare_you not_for_you
        pas_pour_toi a_no_from_me thats_a_no better_off_alone pas_d_alliance pas_te_promettre""",
    "N": """not dont no never wont shouldnt wouldnt pas jamais ne n aucun aucune sans without
        neither nor aint no_need pas_besoin inutile pas_la_peine zero""",
    "n": """anymore any_more no_longer|more plus""",
    "Z": """stop enough arret* cess* assez marre quit_it cut_it_out knock_it_off give_it_a_rest
        suffit""",
    "G": """against vs versus v contre anti beat defeat battre face_a aux_depens_de
        pour_contrer|battre|stopper|freiner|arreter|bloquer contrer versus_le
        to_stop|counter|beat""",
    "w": """with avec""",
    "I": """i ill im id ive je j""",
    "M": """me my mine myself moi m mon ma mes mien miens""",
    "U": """you u ya youll youd tu vous""",
    "u": """your ur yours te t toi ton ta tes votre vos tiens""",
    "W": """we lets let_s|us us well_both wed nous you|u_and|n_me|i me_and|n_you|u toi_et_moi
        the_two_of_us us_two nous_deux tous|toutes_les_deux a_deux together ensemble both
        toi_and_moi moi_et|and_toi vous_et_moi you_plus_me u_plus_me you_with_me both_of_us
        the_both_of_us we_two we_both you_n_me wanna_both you_me u_me toi_moi""",
    "q": """our notre nos this cette ce the_alliance l_alliance""",
    "z": """he she they hes shes theyre hell someone somebody anyone anybody everyone everybody
        nobody people il elle ils elles quelqu_un qqn personne tout_le_monde les_gens one""",
    "p": """him her them his their lui eux ses leur leurs""",
    # What makes a line a wish or a suggestion.
    "C": """can could would will shall should wanna want wants need must gotta please plse mind
        fancy care_to|for up|down_for|to interested love propose offer offering suggest form become
        time_to|for promise ask asking beg begging keen ready open_to swear peux peut pourrais
        pourrait pourriez pouvez veux voulez voudrais faut faudrait dois devrais devrait stp svp
        s_il_te|vous_plait stplait propos* demand* besoin aimerais partant partante chaud chaude
        soyons sois deviens devenir etre formons forme promets jure merci_de supplie envie souhaite
        tente signe signons essaie essaye va vas be like make fait|faire|fais|faisons_une|un|la
        viens venez rather prefere prefererais kindly_please possible possibly_could
        would_be_kind|nice kind_enough so_kind gentil gentille aimable sympa good_to appreciate
        accepterais accepteriez acceptes_tu acceptez voudriez veuillez pourrions pouvons devrions
        allons il_est_temps temps_de il_faut think_we_should game_for in_for join dare
        do_me_a_favour|favor rends_moi_service service moyen_de y_a_moyen possible_de interet invite
        demande_de conseille exige order need_to oblige idea idee proposition proposal request
        chiche dispo t_es_chaud better_off offre offrir offrons tendre suggere souhaiterais
        souhaitez souhaites desire desirez desirerais voulons vouloir pouvoir faudra falloir devriez
        devez doit pourras pourrez serait seriez serais plairait prie pries implore conjure
        ayez_la_bonte|gentillesse|amabilite aie_la_bonte|gentillesse
        auriez_vous_la_bonte|gentillesse|amabilite aurais_tu_la_bonte|gentillesse|amabilite
        l_obligeance il_faudrait il_faudra tu_devrais ce_serait_bien|cool|sympa|top
        ca_serait_bien|cool|sympa|top serait_bien|cool|sympa|top merci_d j_aimerais hesite_pas
        n_hesite|hesitez_pas pense|pensez_a essayez tache|tachez_de monte montons cree creer creons
        conclure concluons scellons sceller former formerait signer tenter tentons lance_une faisons
        may proposing requesting urge implore_you beseech recommend advise encourage willing
        prepared would_you_be_so_good do_you_mind would_appreciate grateful obliged try_to|and
        feel_free make_sure be_sure remember_to dont_forget_to n_oublie|oubliez_pas_de oublie_pas_de
        start create build forge strike_up set_up pretty_please pleaz plis stpp steuplait steup
        sitoplait siouplait wana te_gene_pas ne_te_gene_pas ne_vous_genez_pas
        es|etes|serais|seriez|vous|tu_d_accord_pour es|etes|serais|seriez|vous|tu_ok_pour tu_peu
        je_peu on_peu wish vaut|vaudrait_mieux il_vaut|vaudrait_mieux refait refaire refais besoin_d
        meet_me switch""",
    "J": """how|what_about what_do_you_say what_say_you whaddya_say why_dont why_not_we what_if
        hows_about what_would_you_say what_do_you_think_of|about how_do_you_feel_about any_chance
        et_si ca_te|vous_dit|dirait|tente|va|branche|chauffe|tenterait que_dirais|dis|penses_tu
        ca_t_interesse qu_en_dis|penses_tu t_en_dis|penses_quoi pourquoi_ne_pas pourquoi_on help_me
        aide_moi tu_m_aides m_aider qu_est_ce_que_tu_dirais|dis|penses que_diriez|pensez_vous
        what_do_you_reckon are_you_in you_in u_in you_down u_down t_en_es qu_en_dites|pensez_vous
        why_not_you whatcha_say what_dya_say you_game u_game would_it_be_possible is_it_possible
        any_interest_in any_interest pourquoi_pas_une|un ca_te_plairait|irait ca_vous_plairait|irait
        que_penserais|diriez_tu|vous est_il_possible serait_il_possible y_a_t_il_moyen how_bout""",
    # What makes it a report, a question about the game, or a doubt.
    "P": """was were did didnt had hadnt said says told tells heard asked wanted thought tried used
        just_got attacked captured took killed bombed ate allied teamed spared left promised broke
        betrayed agreed_to offered refused keeps always yesterday last_time|game earlier remember
        ago thanks_for thank_you_for thx_for sorry_for|about shouldve couldve wouldve
        should|could|would_have nice|good|great|lovely_hit|capture|attack|move next_game hope as ai
        avez avons ont avais avait aurais aurait aurai etais etait dit disait parait voulait voulais
        hier derniere_fois|partie viens|vient_de tout_a_l_heure avoir espere prochaine_partie
        bet_you already still deja toujours great_team good_team bonne|belle|super_equipe been hear
        rumour rumor apparently seems_like parait_que semble soupconne suspect saw seen noticed vu
        remarque forgot oublie_que regret regrette lied menti trahi promis_de was_going stopped
        just_hit|took|ate|got|blew|knocked|sent|killed refuses refuse_de lasts dure merci_pour
        merci_d_avoir merci_de_m_avoir merci_de_l_avoir suggested proposed a_chaque chaque_tour|fois
        tout_le_temps sans_arret|cesse every_time|turn|round all_the_time constantly i_wish
        on_a_une|un we_have_a|an weve_got_a|an""",
    "K": """who whom whos what whats why how when where which whether does doesnt qui quoi pourquoi
        comment quand combien quel quelle qu_est_ce""",
    "D": """maybe perhaps might dunno not_sure think_about_it let_me_think later depends we_ll_see
        wait hmm hm peut_etre ptet ptetre je_sais_pas je_ne_sais_pas chais_pas jsp reflechir
        reflechis on_verra plus_tard depend attends a_voir possibly probably not_yet let_me_see
        answer_after|later one_sec|second|moment hold_on hang_on thinking deux_secondes|minutes
        une_minute|seconde je_te_dis je_reflechis j_hesite hesite on_en_reparle laisse_moi_reflechir
        not_saying ni_oui_ni_non je_comprends_pas je_ne_comprends_pas j_ai_pas_compris a_l_etude
        faut_voir je_vais_voir je_verrai laisse_moi_voir un_instant minute att brb not_certain
        dont_know dont_understand dont_get_it undecided tempting tentant well_see ill_see ill_think
        mull give_me_a_sec|second|minute|moment one_moment|minute eventuellement sais_pas
        pas_sure|compris|encore suis_pas_sur""",
    "V": """is are am re youre its thats est es suis sommes sont etes has looks seems""",
    # Where a clause begins: a plain one, a condition, and a reason or a threat.
    ",": """and then so et puis donc alors in_return|exchange en_echange|retour|contrepartie""",
    "b": """but mais though only seulement juste make_it""",
    "F": """if as_long_as provided si tant_que a_condition""",
    "c": """because cause cuz coz since before or otherwise unless else while until so_that parce
        car sinon avant puisque ou vu_que pour_que pendant_que""",
    "r": """round rounds turn turns rnds rds tour tours manche manches trs ronde rondes rnd rd trns
        toure tourz lancers coups goes laps""",
    # Nothing.
    "": """a an the to of for up out some any just now right_now next really very too also all it
        that hey hi hello yo oi oh ah ha haha hahaha lol lmao well um uh man mate dude bro buddy pal
        friend dear sir guys come_on cmon go ahead gonna going do little bit quick quickly first
        again there here pawn pawns piece pieces guy think reckon say guess kindly back home s ll d
        ve try at in from by have honestly seriously actually look listen asap real le la les l un
        une de du des au aux en y ca c se que qu pour sur dessus pion pions petit petite bon ben bah
        eh he hein euh allez aller vas_y salut coucou bonjour mec gars frere frero poto ami amie
        cher chere mon_ami|pote|gars|vieux|frere|cher|grand ma_belle|chere|grande mdr ptdr lol bien
        vite maintenant tout franchement vraiment prochain prochains prochaine prochaines est_ce
        pense crois vais dis ecoute aussi meme cette_fois encore pendant_les durant during this_time
        ce_coup_ci for_now for_a_while|bit ptit tiens wsh wesh frr fr bg ouf sah azy svp_merci
        oh_la_la hop voila ok_then yall lmk btw tbh imo ngl rn love_you darling sweetie sweetheart
        honey hun young_man my_dear|friend|love|boy|girl|man
        mon_petit|chou|coeur|tresor|lapin|cheri|garcon ma_cherie|petite|puce|biche cheri cherie
        madame monsieur mamie papi sis bruh fam boss chief captain goodbye bye ciao adieu au_revoir
        byebye officially hereby formally consider whole entire solid few quelques par_pitie_non ci
        ce_soir tonight today kinda sorta tiny poor little_one lil pauvre pauvres malheureux pawn_of
        counter token tokens jeton jetons next_to those these ces cet afraid definitively
        definitivement officiellement desormais a_partir from_now_on now_on as_of pendant disons
        lets_say ou_quoi or_what or_nah ou_pas ou_bien donc_voila frerot frangin gros cousin reuf
        ma_gueule mon_reuf|gros|frerot|coco|poulet|loulou ma_poule|biche|vieille jeune_homme|fille
        chef patron maitre camarade voisin voisine collegue l_ami neighbour neighbor comrade
        old_chap|boy|bean|sport chap lad lass matey bud bestie babe girl king queen homie dawg amigo
        dearie pet poppet luv okay_so anyway anyways basically simply literally kinda_just
        immediately straight_away right_away at_once hard good_and_proper for_once this_once
        pour_une_fois tout_de_suite direct immediatement rapidement simplement du_coup en_vrai genre
        bref franchmnt vrmt srx serieux serieusement jpp xd xdd hehe hihi lolz rofl omg pff pfff
        bouh snif max maximum minimum au_moins at_least des_que_possible des_que_tu_peux si_tu_peux
        si_vous_pouvez si_possible if_you_can if_u_can if_possible when_you_can when_u_can
        if_you_get_the|a_chance if_you_please if_you_dont_mind quand_tu_peux a_l_occasion peace_out
        jusqu_a_nouvel_ordre jusqu_a_la_fin till|until_the_end for_good pour_de_bon
        for_the_rest_of_the_game rest_of_the_game terribly awfully ever_so what_a smart wise un_peu
        jusqu_au_bout some_sort|kind_of une_sorte_de come_to safely plutot instead surtout mere""",
    "AG": """gang|team|ganging|teaming_up_on double_team""",
    "SM": """pitie_pas_moi pas_moi_stp|svp|pitie not_me_please please_not_me anyone_but_me
        pas_sur_moi""",
    "CA": """be|being|become|stay|staying_allies|partners|friends|buddies|teammates|allied
        be_my_ally|partner|teammate|buddy soyons_allies|alliees|amis|amies
        sois|soyez|deviens_mon_allie|alliee|partenaire do|be_better|stronger_as_a_team
        do|be_better|stronger_together ferait|formerait_une_bonne|belle|super_equipe
        plus_forts|fortes_ensemble plus_forts|fortes_a_deux
        would|wed|could_make_a_good|great_team""",
    "VN": """isnt arent""",
    "LMQ": """leave|let_me_be""",
    # Politeness, which a noun can follow as a form of address.
    "s": """thanks thx ty thank_you merci nice well_done|played bravo gg bien_joue
        good_job|luck|game sorry desole desolee pardon apologies navre navree excuse_moi cheers
        no_offence|offense no_hard_feelings sans_rancune nothing_personal rien_de_personnel""",
    "NC": """cant cannot couldnt""",
    "CUN": """grateful|nice|great|good|lovely|it|happy|glad_if_you|u_didnt|wouldnt|dont""",
    "CU": """grateful|nice|great|good|lovely|it|happy|glad_if_you|u""",
    # Someone else; and treachery.
    "y": """someone|somebody|anyone|anybody_else quelqu_un_d_autre qqn_d_autre un_autre les_autres
        ailleurs elsewhere the_others""",
    "x": """betray betraying backstab backstabbing double_cross tricks funny_business coup_bas
        coups_bas trahison entourloupe trahis_pas me_trahis_pas""",
    "IC": """j_ai_besoin|envie""",
}
FRENCH = {"on": "W", "a": "à", "son": "p", "sa": "p", "but": ".", "me": "M", "ya": ".", "go": "Y"}
"""Words that mean something else in a French line."""
ENGLISH = {
    "on": "",
    "a": "à",
    "as": ".",
    "ma": ".",
    "pour": ".",
    "plus": ",",
    "m": "",
    "t": "",
    "n": ",",
}
SURELY_FRENCH = _set(
    """allie allier attaque au avec bleu c ca contre de des du ensemble equipe est et fait il j
    jaune je la laisse le les mais mes moi mon ne non nous ouais oui paix pas peux pour qu que rouge
    se si stp sur tape te tes toi ton tour tours tranquille treve tu un une vert veux vous"""
)
SURELY_ENGLISH = _set(
    """against and blue can come dont easy for go green hit i if ill is it leave lets my no of
    please red rounds the to turns up we will with yellow yes you your youre"""
)
_SHORTHAND = _set(
    """abt=about ac=avec adn=and aight=alright alie=allie alier=allier alli=allie alne=alone
    aly=ally atak=attaque atk=attack av=avec avc=avec b=be bouff=bouffe cest=c_est chui=je_suis
    chuis=je_suis cn=can ct=c_etait ctr=contre cud=could def=definitely defo=definitely dnot=dont
    dnt=dont dontcha=dont_you dotn=dont ds=dans dsl=desole ensembl=ensemble g=j_ai gimme=give_me
    gna=gonna hitt=hit ht=hit hti=hit htit=hit idk=dunno ight=alright ima=i_will imma=i_will
    jai=j_ai jamai=jamais jcasse=je_casse jen=j_en jl=je_le jle=je_le jlui=je_lui jm=je_me jme=je_me
    jpasse=je_passe jpe=je_peux jpeux=je_peux jprefere=je_prefere jquitte=je_quitte jromps=je_romps
    jsors=je_sors jsui=je_suis jsuis=je_suis jte=je_te jv=je_veux jvai=je_vais jvais=je_vais
    jveux=je_veux ke=que kestion=question ki=qui koi=quoi kon=qu_on leav=leave lemme=let_me lv=leave
    mn=mon mnage=mange ms=mais mtn=maintenant mwa=moi nn=non nop=nope nou=nous nto=not
    nvm=never_mind nvr=never ofc=of_course ofcourse=of_course oke=ok okk=ok okkk=ok okok=ok
    onse=on_se ouep=oui pa=pas pdt=pendant pk=pourquoi pli=please pliz=please pls=please plz=please
    po=pas ppl=people pq=pourquoi pr=pour pu=plus px=peux quil=qu_il quon=qu_on r=are shud=should
    sil=s_il slt=salut soz=sorry srry=sorry sry=sorry tas=tu_as teem=team teh=the tgt=together
    tgthr=together tho=though thru=through tjrs=toujours tjs=toujours tn=ton tou=tout tp=tape
    tpeux=tu_peux tr=tours tt=tout tveux=tu_veux twa=toi ui=oui vasy=vas_y vazy=vas_y veu=veux
    vi=oui vien=viens vrs=vs vx=veux w=with wi=oui wit=with wiv=with wud=would wya=way ye=yeah
    yeh=yeah yh=yeah yu=you yuo=you"""
)
SHORTHAND = {each.split("=")[0]: tuple(each.split("=")[1].split("_")) for each in _SHORTHAND}
COLOURS = {
    "green": "green greens vert verts verte vertes",
    "red": "red reds rouge rouges",
    "yellow": "yellow yellows jaune jaunes",
    "blue": "blue blues blu bleu bleus bleue bleues",
}
_NUMBERS = (
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty""",
    """un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize
    dix_sept dix_huit dix_neuf vingt""",
)
NUMBERS = {
    tuple(word.split("_")): n for words in _NUMBERS for n, word in enumerate(words.split(), 1)
}
ONE = frozenset({"a", "une", "un", "one", "this", "ce", "cette"})
"""Before "round", each of these counts one."""
NO_TYPOS = _set(
    """about above after again agains aille aimais alive allee aller alley allez alliances alliee
    allo allons allow allows alloy alone along arrete arriere arrive arriver asking attach attache
    bache baisse baking balance balle beach being below belt bending biche black bless bloc block
    blocks blur bomb bored bouche bouge bouger boule brake bread break breath broke brush cable
    cache caisse calme camp carre case cases casse cause caused cease chance change chante chaque
    charge chase chasse cherche chose choses cible clan claque classe clock close clue comb cool
    crash crush deck derriere deteste dice digne doing double eating ending ever every fache fair
    faire fais farm faute fellow fiche fitting floor force forces forget forte found frappe front
    gagne gagner game games garde getting glue gobe going grace grade grand grande great greed greve
    hache heave hiking hunting hurting jamais jeune joue jouer joues juste lache laisse lance lancer
    lances large later leaf learn lease least leave leaves lending letting libre lien light ligne
    liking livre loin lucky mais making manage manager mange manges manque marche marge market masse
    mellow message mort mound move moves moving never niche night offer often ofter other ouais
    packs pacte painter paire parking parti partie partner parts party passage passe passer passing
    pasta pates patte pause peace peach pense penser perdre perdu petite phase piece pitie pitre
    place plaire please porte pound rally range reach read reading really reste rester reve revenge
    riche ride right roll rolls roule rouler round rounds route rude rule rush sable sache safe sais
    salle sally sauf scare scaring sending setting shake share sharing shoot short shot signe sink
    sitting slap slow small smart smell snack snake snow sorte sound sounds space spade spain spare
    spark sparking spending square stack stake stall stare staring starting stating steam stoop stop
    store story strike string stripe stroke struck super sweet table tache taille taire taken
    talking tante tapis target tasking tasse teach teams temps term terms their theme there these
    thing things those three times tire tired tirer titre token tourne tourner tours toute toutes
    trace tracks tree treize trip trop trous trouve truc truck true trust unit united units vache
    vais venge venger verre vers vider virus viser visite vite vitre vivre waking walking water
    works wound"""
)
"""Ordinary words, which are never taken for a slip of the finger."""


def _forms(word: str) -> list[str]:
    return [word[:-1] + ending for ending in _ENDINGS] if word.endswith("*") else [word]


def _phrases(entry: str) -> list[tuple[str, ...]]:
    slots = ([f for word in slot.split("|") for f in _forms(word)] for slot in entry.split("_"))
    return list(product(*slots))


FRENCH_VERBS = frozenset(
    form for stem in re.findall(r"[a-z]+\*", "".join(_BOTH.values())) for form in _forms(stem)
) - _set("capture captures charge charges ignore ignores execute preserve balance continue lattes")
"""They tell a line's language, as `SURELY_FRENCH` does."""
TAGS = {
    phrase: tag
    for tag, entries in reversed(_BOTH.items())
    for entry in entries.split()
    for phrase in _phrases(entry)
}
"""Where a phrase is listed twice, the earlier tag holds."""
